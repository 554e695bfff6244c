"""Who is at each table: anyone with a socket or poll open on it, and for a while after any request."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

LINGER_SECONDS = 10
LOBBY = "lobby"  # Stands where a match's id would.


@dataclass(slots=True)
class Visitor:
    connections: int = 0
    lingers_until: float = 0
    timer: asyncio.TimerHandle | None = None
    able_to_slap: bool = False
    slap_for_me: bool = False
    stray_slap_at: datetime | None = None
    version_seen: int | None = None
    last_heard_at: datetime = field(default_factory=timezone.now)


class Presence:
    def __init__(
        self, on_change: Callable[[str], object], on_departure: Callable[[str, int, Visitor], object]
    ) -> None:
        self._on_departure = on_departure
        self._on_change = on_change
        self._visitors: dict[str, dict[int, Visitor]] = {}

    def at(self, match_id: str) -> dict[int, Visitor]:
        return self._visitors.get(match_id, {})

    def everyone(self) -> set[int]:
        return {player for visitors in self._visitors.values() for player in visitors}

    def saw(self, match_id: str, player: int, *, able_to_slap: bool) -> bool:
        """Notes a request. True if the player has just arrived."""
        visitors = self._visitors.setdefault(match_id, {})
        arrived = player not in visitors
        visitor = visitors.setdefault(player, Visitor())
        visitor.last_heard_at = timezone.now()
        visitor.able_to_slap |= able_to_slap
        visitor.lingers_until = asyncio.get_running_loop().time() + LINGER_SECONDS
        if visitor.timer is None:
            self._check(match_id, player)
        if arrived:
            self._on_change(match_id)
        return arrived

    @contextmanager
    def connected(self, match_id: str, player: int) -> Iterator[None]:
        self.saw(match_id, player, able_to_slap=True)
        visitor = self._visitors[match_id][player]
        visitor.connections += 1
        try:
            yield
        finally:
            visitor.connections -= 1
            visitor.last_heard_at = timezone.now()
            if visitor.timer is None:
                self._check(match_id, player)

    def _check(self, match_id: str, player: int) -> None:
        loop, visitors = asyncio.get_running_loop(), self._visitors[match_id]
        visitor = visitors[player]
        visitor.timer = None
        if visitor.lingers_until > loop.time():
            visitor.timer = loop.call_at(
                visitor.lingers_until, self._check, match_id, player, context=Context()
            )
        elif not visitor.connections:
            del visitors[player]
            if not visitors:
                del self._visitors[match_id]
            self._on_departure(match_id, player, visitor)
            self._on_change(match_id)
