"""What one seat may know. Everything is built from allowed fields: nothing is hidden by deleting."""

from typing import Any, Literal, NotRequired, cast

from typing_extensions import TypedDict

from games.engine.actions import Action, Direction
from games.engine.cards import Card, Color
from games.engine.house_rules import Rules
from games.engine.legal import legal
from games.engine.moves import Move, SlapReason
from games.engine.state import Phase, State


class SeatView(TypedDict):
    you: int | None
    hand: list[Card]
    hand_sizes: list[int]
    top: Card | None
    color: Color | None
    draw_pile: int
    phase: Phase | None
    turn: int | None
    legal: list[Action]
    winner: int | None
    rules: Rules


class SeenMove(TypedDict):
    type: Literal["choose_color", "play", "draw", "penalty_draw", "slap_result", "time_up"]
    seat: NotRequired[int]
    cover: NotRequired[bool]
    winner: NotRequired[int]
    card: NotRequired[Card | None]
    color: NotRequired[Color]
    direction: NotRequired[Direction]
    target: NotRequired[int]
    reshuffled: NotRequired[bool]
    loser: NotRequired[int]
    times: NotRequired[dict[str, int | None]]
    reason: NotRequired[SlapReason]
    false_starts: NotRequired[list[int]]


_PUBLIC_FIELDS = frozenset(
    {
        "seat",
        "type",
        "cover",
        "color",
        "direction",
        "target",
        "loser",
        "times",
        "reason",
        "false_starts",
        "winner",
    }
)


def view(state: State, seat: int | None) -> SeatView:
    """A spectator has no seat."""
    return {
        "you": seat,
        "hand": [] if seat is None else list(state.hands[seat]),
        "hand_sizes": [len(hand) for hand in state.hands],
        "top": state.top,
        "color": state.color,
        "draw_pile": len(state.draw_pile),
        "phase": state.phase,
        "turn": None if state.phase == "over" else state.turn,
        "legal": [] if seat is None else legal(state, seat),
        "winner": state.winner,
        "rules": state.rules,
    }


def seen_by(move: Move, seat: int | None) -> SeenMove:
    seen: dict[str, Any] = {field: value for field, value in move.items() if field in _PUBLIC_FIELDS}
    if move["type"] != "choose_color" and move["type"] != "time_up":
        took_part = seat == move["seat"] or (move["type"] == "slap_result" and seat == move["loser"])
        if move["type"] == "play" or took_part:
            seen["card"] = move["card"]
    if "reshuffled" in move:
        seen["reshuffled"] = True
    return cast(SeenMove, seen)


def in_the_open(move: Move) -> SeenMove:
    """With its card showing. Only for a match that has ended."""
    return seen_by(move, None if move["type"] == "time_up" else move["seat"])
