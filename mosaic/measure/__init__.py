"""Strategies and the measures that compare them, shared by `mosaic analyze` and the pipeline."""
