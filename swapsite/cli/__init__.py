"""The `swapsite` command."""
