"""Count what a request sends, and correct the count by the provider's own."""
