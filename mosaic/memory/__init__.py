"""What a compressor remembers between calls. Losing any of it costs time, never content."""
