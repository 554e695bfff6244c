"""How each level of bot plays and slaps."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple, cast, get_args

from games.bots import carefree, greedy
from games.engine import Chance, SeatView
from games.engine.actions import Action, TurnAction

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
COVER_LEVEL: Level = "medium"


class _Bot(NamedTuple):
    choose: Callable[[SeatView, Chance], Action]
    usual_reaction_ms: int


_BOTS: dict[Level, _Bot] = {
    "easy": _Bot(carefree.choose, 900),
    "medium": _Bot(greedy.choose, 550),
    "hard": _Bot(greedy.choose, 380),
}


def choose(level: Level, view: SeatView, chance: Chance) -> TurnAction:
    """The bot's action on its own turn."""
    return cast(TurnAction, _BOTS[level].choose(view, chance))


def reaction_ms(level: Level, chance: Chance) -> int:
    """Like people's: bunched round the usual time, with a longer tail on the slow side."""
    bell = sum(chance.choice(range(-100, 101)) for _ in range(3)) / 100
    return round(_BOTS[level].usual_reaction_ms * math.pow(1.25, bell))
