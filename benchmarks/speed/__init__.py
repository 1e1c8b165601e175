"""The speed targets. Run on a quiet machine: python -m benchmarks.speed --help"""
