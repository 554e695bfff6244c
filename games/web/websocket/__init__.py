"""The Channels consumers."""
