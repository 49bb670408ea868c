"""The sweep: conversations in, one compression per cell, scores out."""
