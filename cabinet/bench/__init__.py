"""The benchmarks that `speed-cabinet bench` runs. docs/performance.md gives their methods."""
