"""Hands each committed table to the sockets and polls that watch it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from games.matches.domain.table import Table


class Subscriber(Protocol):
    """These are called while the match is locked, so they only take note, and send later."""

    def table_changed(self, table: Table) -> None: ...

    def presence_changed(self) -> None: ...

    def database_lost(self) -> None: ...


class Subscribers:
    def __init__(self) -> None:
        self._by_match: dict[str, set[Subscriber]] = {}
        self.matches = self._by_match.keys()

    @contextmanager
    def subscribe(self, match_id: str, subscriber: Subscriber) -> Iterator[None]:
        subscribers = self._by_match.setdefault(match_id, set())
        subscribers.add(subscriber)
        try:
            yield
        finally:
            subscribers.remove(subscriber)
            if not subscribers:
                del self._by_match[match_id]

    def of(self, match_id: str) -> set[Subscriber]:
        return self._by_match.get(match_id, set())
