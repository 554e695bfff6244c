"""What follows from ended matches: history, replays, profiles, badges and ratings."""
