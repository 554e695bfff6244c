"""Players that decide from one seat's view alone."""

from games.bots.levels import COVER_LEVEL, LEVELS, Level, choose, reaction_ms

__all__ = ["COVER_LEVEL", "LEVELS", "Level", "choose", "reaction_ms"]
