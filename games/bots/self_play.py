"""Bots playing each other, with no table or clock."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from games import engine
from games.bots import levels
from games.bots.memory import Memory
from games.engine.actions import TurnAction

Chooser = Callable[[levels.Level, engine.SeatView, engine.Chance, Memory | None], TurnAction]
Settler = Callable[[engine.State, engine.Chance], tuple[engine.State, engine.Move]]
MOST_MOVES = 20_000


def settle_by_lot(state: engine.State, chance: engine.Chance) -> tuple[engine.State, engine.Move]:
    return engine.settle_slap(state, {"loser": chance.choice(state.others(state.turn)), "times": {}}, chance)


def play(
    seats: Sequence[levels.Level],
    rules: engine.Rules,
    chance: engine.Chance,
    choose: Chooser = levels.choose,
    most_moves: int = MOST_MOVES,
) -> tuple[int | None, int]:
    """The winner's seat, or None if the game was cut short, and the number of moves."""
    dealt = engine.begin(engine.shuffle_and_deal(len(seats), chance, rules=rules))
    return play_on(dealt, seats, chance, choose, most_moves)


def play_on(
    state: engine.State,
    seats: Sequence[levels.Level],
    chance: engine.Chance,
    choose: Chooser = levels.choose,
    most_moves: int = MOST_MOVES,
) -> tuple[int | None, int]:
    played = list(islice(moves_from(state, seats, chance, choose), most_moves))
    return (played[-1][0] if played else state).winner, len(played)


def moves_from(
    state: engine.State,
    seats: Sequence[levels.Level],
    chance: engine.Chance,
    choose: Chooser = levels.choose,
    settle: Settler = settle_by_lot,
) -> Iterator[tuple[engine.State, engine.Move]]:
    """Each move, after the state that it gives. A hard bot's memory starts here, so it needs the deal."""
    memories = {seat: Memory(engine.view(state, seat)) for seat, level in enumerate(seats) if level == "hard"}
    while state.winner is None:
        if state.phase == "slap":
            state, move = settle(state, chance)
        else:
            seat = next(iter(levels.out_of_turn_seats(state, dict(enumerate(seats)))), state.turn)
            action = choose(seats[seat], engine.view(state, seat), chance, memories.get(seat))
            state, move = engine.apply(state, seat, action, chance)
        for seat, memory in memories.items():
            memory.observe(engine.seen_by(move, seat), engine.view(state, seat))
        yield state, move
