"""Adapters for agent frameworks. Each module needs its framework's extra."""
