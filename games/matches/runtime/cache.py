"""The tables that a process has lately loaded or stored. Postgres has them all, so any may be dropped."""

import time
from itertools import takewhile

from games.matches.domain.table import Table

MOST, KEPT_SECONDS = 10_000, 60


class TableCache:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._put_at: dict[str, float] = {}  # The oldest first.
        self.get = self._tables.get

    def __len__(self) -> int:
        return len(self._tables)

    def put(self, table: Table) -> None:
        self._put_at.pop(table.id, None)
        self._tables[table.id], self._put_at[table.id] = table, time.monotonic()
        if len(self._tables) > MOST:
            self.drop(next(iter(self._put_at)))

    def drop(self, match_id: str) -> None:
        if self._tables.pop(match_id, None):
            del self._put_at[match_id]

    def drop_all(self) -> None:
        self._tables.clear()
        self._put_at.clear()

    def drop_idle(self) -> None:
        since = time.monotonic() - KEPT_SECONDS
        for match_id in list(takewhile(lambda each: self._put_at[each] < since, self._put_at)):
            self.drop(match_id)

    def drop_those_of(self, player: int) -> None:
        """Cached tables hold a copy of the player's name."""
        for table in list(self._tables.values()):
            if table.seat_of(player, even_if_left=True) is not None:
                self.drop(table.id)
