"""An exact minimax search on the engine. The other seats and chance all play against seat 0."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from games import engine
from games.engine.actions import TurnAction

T = TypeVar("T")

PLAYER = 0
_WIN = 1000


class Position(NamedTuple):
    state: engine.State
    turns_left: int  # The player's, with the one that is under way.

    @property
    def is_won(self) -> bool:
        return self.state.winner == PLAYER

    @property
    def is_final(self) -> bool:
        """The card that a SLAP gives away is part of the turn that played it."""
        return self.state.phase == "over" or (self.turns_left == 0 and self.state.phase != "slap")

    @property
    def is_players_move(self) -> bool:
        return self.state.phase == "turn" and self.state.turn == PLAYER and not self.is_final


class Step(NamedTuple):
    move: engine.Move
    after: Position


class OutOfBounds(Exception):
    """A line would need a reshuffle, or there are too many positions."""


class Solver:
    """For the positions of one puzzle. It visits every line, so it also knows how many cards can be drawn."""

    def __init__(self, most_positions: int = 100_000) -> None:
        self._scores: dict[object, int] = {}
        self._most_positions = most_positions
        self.smallest_pile = len(engine.DECK)

    def wins(self, position: Position) -> bool:
        return self.score(position) >= _WIN

    def best(self, position: Position) -> Step:
        """For whoever is to move. It is the same each time."""
        sign = 1 if position.is_players_move else -1
        return max(steps(position), key=lambda step: sign * self.score(step.after))

    def line(self, position: Position) -> Iterator[Step]:
        """Best play by both sides, to the end."""
        while not position.is_final:
            step = self.best(position)
            yield step
            position = step.after

    def score(self, position: Position) -> int:
        """For the player, a quick win is best, then being left with few cards, then a late loss."""
        state, turns_left = position
        self.smallest_pile = min(self.smallest_pile, len(state.draw_pile))
        if state.phase == "over":
            return (_WIN + turns_left) * (1 if position.is_won else -1)
        if position.is_final:
            return -len(state.hands[PLAYER])
        key = state.hands, len(state.draw_pile), state.color, state.phase, state.turn, state.drawn, turns_left
        if key not in self._scores:
            if len(self._scores) > self._most_positions:
                raise OutOfBounds
            choose = max if position.is_players_move else min
            self._scores[key] = choose(self.score(step.after) for step in steps(position))
        return self._scores[key]


def steps(position: Position) -> Iterator[Step]:
    """Every legal action, or every way in which a slap round can fall."""
    state = position.state
    if state.phase != "slap":
        for action in engine.legal(state, state.turn):
            yield take(position, cast(TurnAction, action))
        return
    for loser in state.others(state.turn):
        for card in dict.fromkeys(state.hands[state.turn]):
            after, move = engine.settle_slap(state, {"loser": loser, "times": {}}, _Given(card))
            yield Step(move, position._replace(state=after))


def take(position: Position, action: TurnAction) -> Step:
    state, turns_left = position
    after, move = engine.apply(state, state.turn, action, _Given(None))
    # A draw and the play that it forces are one turn.
    return Step(move, Position(after, turns_left - (state.turn == PLAYER and not after.drawn)))


def action_of(move: engine.Move) -> TurnAction:
    if move["type"] == "draw":
        return {"type": "draw"}
    return cast(TurnAction, {field: value for field, value in move.items() if field != "seat"})


class _Given(NamedTuple):
    """Stands in for chance."""

    card: engine.Card | None

    def choice(self, options: Sequence[T], /) -> T:
        return cast(T, self.card)

    def sample(self, options: Sequence[T], count: int, /) -> list[T]:
        raise OutOfBounds
