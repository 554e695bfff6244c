"""What a child plays alone: the journey and the puzzles."""
