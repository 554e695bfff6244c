"""Bots playing each other, with no table or clock. Slap losers are drawn by lot."""

from collections.abc import Callable, Sequence

from games import engine
from games.bots import levels
from games.bots.memory import Memory
from games.engine.actions import TurnAction

Chooser = Callable[[levels.Level, engine.SeatView, engine.Chance, Memory | None], TurnAction]


def play(
    seats: Sequence[levels.Level],
    rules: engine.Rules,
    chance: engine.Chance,
    choose: Chooser = levels.choose,
    most_moves: int = 20_000,
) -> tuple[int | None, int]:
    """The winner's seat, or None if the game was cut short, and the number of moves."""
    state = engine.begin(engine.shuffle_and_deal(len(seats), chance, rules=rules))
    memories = {seat: Memory(engine.view(state, seat)) for seat, level in enumerate(seats) if level == "hard"}
    moves = 0
    move: engine.Move
    while state.winner is None and moves < most_moves:
        if state.phase == "slap":
            loser = chance.choice(state.others(state.turn))
            state, move = engine.settle_slap(state, {"loser": loser, "times": {}}, chance)
        else:
            seat = next(iter(levels.cutting_in(state, dict(enumerate(seats)))), state.turn)
            action = choose(seats[seat], engine.view(state, seat), chance, memories.get(seat))
            state, move = engine.apply(state, seat, action, chance)
        moves += 1
        for seat, memory in memories.items():
            memory.observe(engine.seen_by(move, seat), engine.view(state, seat))
    return state.winner, moves
