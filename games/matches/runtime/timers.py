"""A timer for each table's next deadline. `sweep` finds the deadlines that no timer handled."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from datetime import datetime

from games.lib import clock
from games.matches.domain import deadlines
from games.matches.domain.table import Table

HORIZON_SECONDS = 180  # Longer waits are left to the sweep, and cost no memory.


class Timers:
    def __init__(self, wake: Callable[[str], object]) -> None:
        self._on_due = wake
        self._timers: dict[str, tuple[datetime, asyncio.TimerHandle]] = {}

    def set(self, table: Table) -> None:
        """An earlier timer is kept: when it fires it finds nothing due, and sets the next."""
        due, (set_for, timer) = deadlines.due_at(table), self._timers.get(table.id, (None, None))
        if due and set_for and set_for <= due:
            return
        if timer:
            timer.cancel()
            del self._timers[table.id]
        if due and (seconds := (due - clock.now()).total_seconds()) < HORIZON_SECONDS:
            # The loop's clock counts whole milliseconds, and must not fire early.
            fire = asyncio.get_running_loop().call_later(
                seconds + 0.001, self._fire, table.id, context=Context()
            )
            self._timers[table.id] = due, fire

    def cancel_all(self) -> None:
        for _due, timer in self._timers.values():
            timer.cancel()

    def _fire(self, match_id: str) -> None:
        del self._timers[match_id]
        self._on_due(match_id)
