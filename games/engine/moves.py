"""What happened, with every outcome of chance written down. These are the record's shapes."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.actions import ChooseColor, Draw, Play
from games.engine.cards import Card


class BySeat(TypedDict):
    seat: int
    forced: NotRequired[bool]  # There was no other, so the server made it without asking.
    present: NotRequired[bool]  # With a cover's move: whether the seat's player was there.
    cover: NotRequired[bool]


class ColorChosen(BySeat, ChooseColor):
    pass


class Played(BySeat, Play):
    pass


class Drew(BySeat, Draw):
    card: Card | None
    reshuffled: NotRequired[list[Card]]


class PenaltyDrawn(BySeat):
    type: Literal["penalty_draw"]
    card: Card | None
    reshuffled: NotRequired[list[Card]]


SlapReason = Literal["only_racer", "slowest", "tie", "missed", "untimed"]


class SlapOutcome(TypedDict):
    """How a slap round ended. `times` has each timed racer by seat number, with None for a miss."""

    loser: int
    times: dict[str, int | None]
    reason: NotRequired[SlapReason]
    false_starts: NotRequired[list[int]]


class SlapResult(BySeat, SlapOutcome):
    type: Literal["slap_result"]
    card: Card


class TimeUp(TypedDict):
    type: Literal["time_up"]
    winner: int


Move = ColorChosen | Played | Drew | PenaltyDrawn | SlapResult | TimeUp
