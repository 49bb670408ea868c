"""Benchmarks of the archive. Each module is a command: `python -m mosaic.bench.archive.NAME -h`."""
