"""Turns matches and players into sentences, charts and files."""
