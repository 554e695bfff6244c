"""A whole site in one file. docs/backups.md describes the format."""
