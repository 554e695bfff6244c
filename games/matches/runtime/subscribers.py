"""Hands each committed table to the sockets and polls that watch it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from games.matches.domain.table import Table


class Watcher(Protocol):
    """These are called while the match is locked, so they only take note, and send later."""

    def table_changed(self, table: Table) -> None: ...

    def presence_changed(self) -> None: ...

    def database_lost(self) -> None: ...


class Audience:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}
        self.matches = self._watchers.keys()

    @contextmanager
    def including(self, match_id: str, watcher: Watcher) -> Iterator[None]:
        watchers = self._watchers.setdefault(match_id, set())
        watchers.add(watcher)
        try:
            yield
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[match_id]

    def of(self, match_id: str) -> set[Watcher]:
        return self._watchers.get(match_id, set())
