"""The benchmarks that `make bench` runs. docs/performance.md explains them."""
