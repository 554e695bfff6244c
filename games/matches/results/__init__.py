"""What follows from a match's end: statistics, badges and ratings. All of it can be rebuilt from records."""
