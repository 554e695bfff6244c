"""Players that decide from what one seat has seen, and nothing else."""

from games.bots.levels import COVER_LEVEL, LEVELS, Level, choose, reaction_ms
from games.bots.memory import Memory

__all__ = ["COVER_LEVEL", "LEVELS", "Level", "Memory", "choose", "reaction_ms"]
