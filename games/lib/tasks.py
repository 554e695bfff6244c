"""Work on the event loop that belongs to no request."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextvars import Context
from itertools import islice
from typing import Any, TypeVar

from games.lib.database import OUTAGE_ERRORS, first_line
from games.lib.refusals import Refusal

T = TypeVar("T")
logger = logging.getLogger(__name__)
BATCH_PATIENCE_SECONDS = 0.5
_running: set[asyncio.Task[Any]] = set()  # The loop itself holds tasks only weakly.


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    # A fresh context, or the task would keep its request's thread and language alive.
    task = asyncio.create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def log_failure(work: Awaitable[object], what: str, match_id: str | None = None) -> None:
    try:
        await work
    except Refusal as refusal:
        if refusal.code != "unavailable":  # The pool logs an outage itself.
            logger.warning("Could not %s: %s", what, refusal, extra={"match": match_id})
    except OUTAGE_ERRORS as error:
        logger.warning("Could not %s: %s", what, first_line(error), extra={"match": match_id})
    except Exception:
        logger.exception("Could not %s", what, extra={"match": match_id})


async def every(seconds: float, work: Callable[[], Awaitable[object]], what: str) -> None:
    while True:
        await log_failure(work(), what)
        await asyncio.sleep(seconds)


async def in_batches(works: Iterable[Coroutine[Any, Any, None]]) -> None:
    """Runs 50 at a time. One that is stuck goes on in the background, and holds up no other."""
    rest = iter(works)
    while batch := [spawn(work) for work in islice(rest, 50)]:
        await asyncio.wait(batch, timeout=BATCH_PATIENCE_SECONDS)
