"""Plays recorded moves through the engine again, with the record standing in for chance."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from games.engine.actions import TurnAction
from games.engine.deal import Deal, begin
from games.engine.errors import BadRecord, RuleError
from games.engine.moves import Move, SlapOutcome
from games.engine.state import State
from games.engine.turn import apply, call_time, penalise, settle_slap

T = TypeVar("T")


def replay(deal: Deal, moves: Iterable[Move]) -> State:
    """The state after the moves. A match record serves as the deal."""
    return deque(positions(deal, moves), maxlen=1)[0]


def positions(deal: Deal, moves: Iterable[Move]) -> Iterator[State]:
    """The state as dealt, and then after each move."""
    state = begin(deal)
    yield state
    for number, move in enumerate(moves):
        try:
            state = redo(state, move)
        except RuleError as error:
            raise BadRecord(number, str(error)) from error
        yield state


def redo(state: State, recorded: Move) -> State:
    expected = _without(recorded, "cover", "present", "forced")
    chance = _RecordedChance(expected)
    made: Move
    if recorded["type"] == "slap_result":
        outcome = _without(expected, "seat", "type", "card")
        state, made = settle_slap(state, cast(SlapOutcome, outcome), chance)
    elif recorded["type"] == "penalty_draw":
        state, made = penalise(state, recorded["seat"], chance)
    elif recorded["type"] == "time_up":
        state, made = call_time(state, chance)
    else:
        action = {"type": "draw"} if recorded["type"] == "draw" else _without(expected, "seat")
        state, made = apply(state, recorded["seat"], cast(TurnAction, action), chance)
    if made != expected:
        raise RuleError(f"The rules give {made}.")
    return state


def _without(move: Mapping[str, Any], *fields: str) -> dict[str, Any]:
    return {field: value for field, value in move.items() if field not in fields}


class _RecordedChance:
    """Gives one move's recorded outcome, provided that chance could have given it."""

    def __init__(self, move: dict[str, Any]) -> None:
        self._move = move

    def choice(self, options: Sequence[T], /) -> T:
        outcome: T = self._move["winner" if "winner" in self._move else "card"]
        if outcome not in options:
            raise RuleError(f"Chance could not have given {outcome}.")
        return outcome

    def sample(self, options: Sequence[T], count: int, /) -> list[T]:
        pile: list[T] = self._move.get("reshuffled", [])
        if Counter(pile) != Counter(options):
            raise RuleError("The new draw pile is not the discards.")
        return pile
