"""Keep a long LLM conversation inside its context window."""
