"""The hard bot thinks on a thread of its own, so that no other table waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any, TypeVar

from games.matches.domain import attendance
from games.matches.domain.deadlines import advance, due_at
from games.matches.domain.table import Moment, Table

T = TypeVar("T")


LONGEST_QUEUE = 20
LATE_WHEN_BUSY = timedelta(seconds=0.5)


_thread = ThreadPoolExecutor(1, "thinker")  # One thread, so the bots' memories need no lock.


_queue: set[asyncio.Future[Any]] = set()


async def think(work: Callable[..., T], *arguments: object) -> T:
    """Anything that may consult a hard bot must run through this."""
    thought = asyncio.get_running_loop().run_in_executor(_thread, work, *arguments)
    _queue.add(thought)
    thought.add_done_callback(_queue.discard)
    return await thought


def are_busy() -> bool:
    return len(_queue) >= LONGEST_QUEUE


async def advance_without_blocking(table: Table, moment: Moment) -> Table:
    """`advance`, on the thread if a hard bot may move. On a busy server it plays as a medium one instead."""
    if "hard" in [seat.bot for seat in table.seats]:
        table = attendance.take_attendance(table, moment)
        due = due_at(table)
        if due and due <= moment.now and not are_busy() and moment.now - due < LATE_WHEN_BUSY:
            return await think(advance, table, moment)
        moment = moment._replace(is_busy=True)
    return advance(table, moment)
