"""Requests queue for Django. Its threads share one interpreter with the loop that plays the moves."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.matches.keeper import keeper
from games.refusal import unavailable

LONGEST_HOLD_SECONDS = 0.5  # One that takes longer is waiting for something, and the next may begin.

_PLAY = re.compile(r"/api/v1/(join|matches/.*)")
_MOSTLY_WAITING = re.compile(r"/static/.*|/api/v1/matches/[^/]+/bank")
_calls, _pages = asyncio.Semaphore(4), asyncio.Semaphore(1)


def is_play(method: str, path: str) -> bool:
    """Whether this is a quick call that a match waits for."""
    is_about_a_match = _PLAY.fullmatch(path) or (method, path) == ("POST", "/api/v1/matches")
    return bool(is_about_a_match) and not _MOSTLY_WAITING.fullmatch(path)


@asynccontextmanager
async def admitted(method: str, path: str) -> AsyncIterator[None]:
    """Play has its own queue, so no crowd of pages is ahead of it."""
    if _MOSTLY_WAITING.fullmatch(path):
        yield
        return
    queue = _calls if is_play(method, path) or path == "/healthz" else _pages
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
