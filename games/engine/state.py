from typing import Literal, NamedTuple

from games.engine.cards import Card, Cards, Color
from games.engine.house_rules import Rules

Phase = Literal["color", "turn", "slap", "over"]


class State(NamedTuple):
    """A whole game at one moment, hidden cards included."""

    hands: tuple[Cards, ...]  # Each is sorted, so that its order reveals nothing.
    draw_pile: Cards  # The next card to be drawn comes first.
    discards: Cards  # Those under the top card.
    top: Card
    color: Color | None  # None until the dealer has chosen one.
    phase: Phase
    turn: int  # In a slap round, the seat that played the SLAP.
    winner: int | None = None
    rules: Rules = {}
    drawn: Card | None = None  # Just drawn and playable, so the only card that may be played.
    penalised: tuple[int, ...] = ()  # Those who have drawn for a false slap in this turn.

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def others(self, seat: int) -> list[int]:
        return [other for other in range(len(self.hands)) if other != seat]
