"""Timers that make deadlines prompt. `sweep` makes them certain."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from django.utils import timezone

from games.matches import deadlines
from games.matches.table import Table

HORIZON_SECONDS = 180  # Longer waits are left to the sweep, and cost no memory.


class Alarms:
    def __init__(self, wake: Callable[[str], object]) -> None:
        self._wake = wake
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def set(self, table: Table) -> None:
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        due = deadlines.due_at(table)
        if due and (seconds := (due - timezone.now()).total_seconds()) < HORIZON_SECONDS:
            # The loop's clock counts whole milliseconds, and ringing early would find nothing due.
            self._timers[table.id] = asyncio.get_running_loop().call_later(
                seconds + 0.001, self._ring, table.id, context=Context()
            )

    def cancel_all(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _ring(self, match_id: str) -> None:
        del self._timers[match_id]
        self._wake(match_id)
