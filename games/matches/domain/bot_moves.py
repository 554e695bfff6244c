"""Hands a bot what its seat has seen, and gets its choice."""

from typing import NamedTuple

from cachetools import TTLCache

from games import bots, engine
from games.bots.levels import out_of_turn_seats
from games.engine.actions import TurnAction
from games.engine.replay import redo
from games.matches.domain.table import Table


class _CachedMemory(NamedTuple):
    deal: engine.Deal
    moves: tuple[engine.Move, ...]
    state: engine.State
    memory: bots.Memory


# Only a short cut. A memory is made from the stored moves, so a restart loses nothing.
_memories: TTLCache[tuple[str, int], _CachedMemory] = TTLCache(2000, 120)


def choose(table: Table, number: int, level: bots.Level, chance: engine.Chance) -> TurnAction:
    has_choice = len(engine.legal(table.state, number)) > 1
    memory = memory_of(table, number) if level == "hard" and has_choice else None
    view, character = engine.view(table.state, number), table.seats[number].character
    return bots.choose(level, character.narrow(view) if character else view, chance, memory)


def memory_of(table: Table, number: int) -> bots.Memory:
    if table.deal is None:
        raise LookupError(f"Match {table.id} has not been dealt.")
    before = _memories.pop((table.id, number), None)
    # It may hold moves that were never committed.
    if before is None or (before.deal, before.moves) != (table.deal, table.moves[: len(before.moves)]):
        dealt = engine.begin(table.deal)
        before = _CachedMemory(table.deal, (), dealt, bots.Memory(engine.view(dealt, number)))
    state = before.state
    for move in table.moves[len(before.moves) :]:
        state = redo(state, move)
        before.memory.observe(engine.seen_by(move, number), engine.view(state, number))
    _memories[table.id, number] = before._replace(moves=table.moves, state=state)
    return before.memory


def bot_playing_out_of_turn(table: Table) -> int | None:
    """The first bot that wants to play a SWAP out of turn. Covers never do."""
    if not table.options.rules.get("swap_any_time"):
        return None
    levels = {number: seat.bot for number, seat in enumerate(table.seats) if seat.bot}
    return next(iter(out_of_turn_seats(table.state, levels)), None)
