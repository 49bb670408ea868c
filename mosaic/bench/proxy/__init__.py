"""Measure the proxy beside CliffCompaction's: `python -m mosaic.bench.proxy --help`."""
