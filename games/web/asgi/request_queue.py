"""Requests queue for Django. Its threads share one interpreter with the loop that plays the moves."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.lib.refusals import unavailable
from games.matches.runtime.coordinator import keeper
from games.web import triage
from games.web.connections.scopes import Scope

LONGEST_HOLD_SECONDS = 0.5  # One that takes longer is waiting for something, and the next may begin.

_calls, _pages = asyncio.Semaphore(4), asyncio.Semaphore(1)


@asynccontextmanager
async def admitted(scope: Scope) -> AsyncIterator[None]:
    """Play has its own queue, so no crowd of pages is ahead of it."""
    if triage.is_mostly_waiting(scope):
        yield
        return
    queue = _calls if triage.is_play(scope) or scope["path"] == "/healthz" else _pages
    if queue.locked() and keeper().pool.is_away:
        raise unavailable()  # Those ahead are all waiting for it in vain.
    await queue.acquire()
    held = [queue]

    def make_way() -> None:
        if held:
            held.pop().release()

    timer = asyncio.get_running_loop().call_later(LONGEST_HOLD_SECONDS, make_way)
    try:
        yield
    finally:
        timer.cancel()
        make_way()
