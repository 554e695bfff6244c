from typing import Literal

from msgspec import Struct

from games import engine
from games.engine.cards import Cards

Idea = Literal[
    "slap",
    "save_slap",
    "save_swap",
    "block",
    "own_color",
    "steal",
    "bad_hand",
    "forced_swap",
    "super",
    "draw",
]


class Puzzle(Struct, frozen=True):
    """The rules are the standard ones, and seat 0 is to move."""

    id: str
    hands: tuple[Cards, ...]
    top: engine.Card
    color: engine.Color
    draw_pile: Cards
    turns: int
    grade: int = 1
    ideas: tuple[Idea, ...] = ()  # The first is that of the first move.

    @property
    def number(self) -> int:
        return int(self.id[1:])

    @property
    def state(self) -> engine.State:
        return engine.State(self.hands, self.draw_pile, (), self.top, self.color, "turn", 0)
