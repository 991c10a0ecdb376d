"""The benchmark: `python -m benchmarks`, from a checkout with the development dependencies."""
