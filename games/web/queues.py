"""Requests queue for Django. Its threads share one interpreter with the loop that plays the moves."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.matches.keeper import keeper
from games.refusal import unavailable

LONGEST_HOLD_SECONDS = 0.5  # One that takes longer is waiting for something, and the next may begin.

_PLAY = re.compile(r"/api/v1/(join|matches/.*)|/healthz")
_MOSTLY_WAITING = re.compile(r"/static/.*|/api/v1/matches/[^/]+/bank")
_calls, _pages = asyncio.Semaphore(4), asyncio.Semaphore(1)


@asynccontextmanager
async def admitted(method: str, path: str) -> AsyncIterator[None]:
    """Calls that a match waits for have their own queue, so no crowd of pages is ahead of them."""
    if _MOSTLY_WAITING.fullmatch(path):
        yield
        return
    queue = _calls if _PLAY.fullmatch(path) or (method, path) == ("POST", "/api/v1/matches") else _pages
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
