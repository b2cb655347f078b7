"""Measurements, each beside a yardstick taken in the same run. See `python -m benchmarks --help`."""
