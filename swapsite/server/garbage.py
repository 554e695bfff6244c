"""Chooses when Python collects garbage. Left to itself, it stops play for tens of milliseconds."""

import asyncio
import gc
from collections.abc import Sized

YOUNG_AFTER_SECONDS = 0.1
YOUNG_COLLECTIONS_TO_A_CONNECTION = 20  # What outlives that many is reckoned like what one leaves.


class Collector:
    def __init__(self, loop: asyncio.AbstractEventLoop, connections: Sized, tables: Sized) -> None:
        self._loop, self._connections, self._tables = loop, connections, tables
        self._is_due = False
        self._litter = 0.0  # In closed connections, since the last full collection.
        gc.collect()
        gc.freeze()  # Code and settings live for good, and need not be searched again.
        gc.set_threshold(20_000, 1, 1000)  # Only a backstop.

    def work_was_done(self) -> None:
        """Python counts new objects less freed ones, so under steady play it would wait for seconds."""
        if not self._is_due:
            self._is_due = True
            self._loop.call_later(YOUNG_AFTER_SECONDS, self._collect)

    def connection_closed(self) -> None:
        self._litter += 1

    def _collect(self) -> None:
        self._is_due = False
        self._litter += 1 / YOUNG_COLLECTIONS_TO_A_CONNECTION
        # A full collection frees what closed connections left, but pauses to search all that is in use.
        if self._litter > 100 + 6 * len(self._connections) + len(self._tables):
            self._litter = 0
            gc.collect()
        else:
            gc.collect(1)
