"""Measurements with targets of their own, too slow or too noisy for the default run."""
