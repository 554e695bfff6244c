"""Lends each request a thread for its sync code. Django would start a new one every time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from asgiref.sync import ThreadSensitiveContext

from games.lib.tasks import closing_connection

MOST_SPARE = 8


class _CallThread(ThreadPoolExecutor):
    """Gives its database connection back after each job, since no last crossing will."""

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        return super().submit(closing_connection, partial(work, *arguments, **named))


_busy: set[ThreadPoolExecutor] = set()


@asynccontextmanager
async def _lent(kind: type[ThreadPoolExecutor], spare: list[ThreadPoolExecutor]) -> AsyncIterator[None]:
    thread = spare.pop() if spare else kind(1, "request")
    _busy.add(thread)
    try:
        async with ThreadSensitiveContext(executor=thread):
            yield
    finally:
        _busy.remove(thread)
    if len(spare) < MOST_SPARE:
        spare.append(thread)


for_a_page = partial(_lent, ThreadPoolExecutor, [])
for_a_call = partial(_lent, _CallThread, [])


async def until_idle() -> None:
    """A request's thread may still need the loop for its view, and would wait for ever if that stopped."""
    while _busy:  # noqa: ASYNC110 - only when stopping
        await asyncio.sleep(0.02)
