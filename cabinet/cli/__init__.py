"""The `speed-cabinet` command: one module for each subcommand, and `main` to choose between them."""
