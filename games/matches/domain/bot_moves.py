"""Hands a bot what its seat has seen, and gets its choice. The hard bot thinks off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from cachetools import TTLCache

from games import bots, engine
from games.bots.levels import cutting_in
from games.engine.actions import TurnAction
from games.engine.replay import redo
from games.matches.domain.table import Table

T = TypeVar("T")

LONGEST_QUEUE = 20
_thinker = ThreadPoolExecutor(1, "thinker")  # One thread, so the memories below need no lock.
_queue: set[asyncio.Future[Any]] = set()


class _Recalled(NamedTuple):
    deal: engine.Deal
    moves: tuple[engine.Move, ...]
    state: engine.State
    memory: bots.Memory


# Only a short cut. A memory is made from the stored moves, so a restart loses nothing.
_recalled: TTLCache[tuple[str, int], _Recalled] = TTLCache(2000, 120)


async def think(work: Callable[..., T], *arguments: object) -> T:
    """Anything that may consult a hard bot must run through this."""
    thought = asyncio.get_running_loop().run_in_executor(_thinker, work, *arguments)
    _queue.add(thought)
    thought.add_done_callback(_queue.discard)
    return await thought


def are_busy() -> bool:
    return len(_queue) >= LONGEST_QUEUE


def choose(table: Table, number: int, level: bots.Level, chance: engine.Chance) -> TurnAction:
    has_choice = len(engine.legal(table.state, number)) > 1
    memory = memory_of(table, number) if level == "hard" and has_choice else None
    return bots.choose(level, engine.view(table.state, number), chance, memory)


def memory_of(table: Table, number: int) -> bots.Memory:
    if table.deal is None:
        raise LookupError(f"Match {table.id} has not been dealt.")
    before = _recalled.pop((table.id, number), None)
    # It may hold moves that were never committed.
    if before is None or (before.deal, before.moves) != (table.deal, table.moves[: len(before.moves)]):
        dealt = engine.begin(table.deal)
        before = _Recalled(table.deal, (), dealt, bots.Memory(engine.view(dealt, number)))
    state = before.state
    for move in table.moves[len(before.moves) :]:
        state = redo(state, move)
        before.memory.observe(engine.seen_by(move, number), engine.view(state, number))
    _recalled[table.id, number] = before._replace(moves=table.moves, state=state)
    return before.memory


def bot_cutting_in(table: Table) -> int | None:
    """The first bot that wants to play a SWAP out of turn. Covers never do."""
    if not table.options.rules.get("swap_any_time"):
        return None
    levels = {number: seat.bot for number, seat in enumerate(table.seats) if seat.bot}
    return next(iter(cutting_in(table.state, levels)), None)
