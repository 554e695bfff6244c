"""The addresses that belong to no feature."""
