"""A match from its waiting room to its last move."""
