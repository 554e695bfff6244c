"""Players that decide from what one seat has seen, and nothing else."""

from games.bots.characters import CHARACTERS, Character
from games.bots.levels import COVER_LEVEL, LEVELS, Level, choose, reaction_ms
from games.bots.memory import Memory

__all__ = ["CHARACTERS", "COVER_LEVEL", "LEVELS", "Character", "Level", "Memory", "choose", "reaction_ms"]
