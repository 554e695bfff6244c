"""Who is at each table: anyone with a socket or poll open on it, and for a while after any request.

A location is a match's id, or a topic to publish when someone comes or goes.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct

from games.lib import clock

LINGER_SECONDS = 10


class PresentPlayer(Struct, frozen=True, array_like=True):
    """All that a match needs to know of someone who is there."""

    player: int
    is_timed: bool
    stray_slap_at: datetime | None


@dataclass(slots=True)
class Visitor:
    connections: int = 0
    lingers_until: float = 0
    timer: asyncio.TimerHandle | None = None
    able_to_slap: bool = False
    slap_for_me: bool = False
    stray_slap_at: datetime | None = None
    version_seen: int | None = None
    last_heard_at: datetime = field(default_factory=clock.now)


class Presence:
    def __init__(
        self,
        on_change: Callable[[str], object],
        on_departure: Callable[[str, int, Visitor], object],
        on_edit: Callable[[str], object],
    ) -> None:
        """`on_change`: someone came or went, through any process. `on_edit`: a visitor here changed."""
        self._on_departure, self._on_change, self._on_edit = on_departure, on_change, on_edit
        self._visitors: dict[str, dict[int, Visitor]] = {}
        self._elsewhere: dict[str, list[PresentPlayer]] = {}

    def here(self, match_id: str) -> dict[int, Visitor]:
        """Through this process."""
        return self._visitors.get(match_id, {})

    def locations(self) -> list[str]:
        return list(self._visitors)

    def everyone_here(self) -> set[int]:
        _require_the_loop()
        return {player for visitors in self._visitors.values() for player in visitors}

    def present_here(self, match_id: str) -> list[PresentPlayer]:
        return [
            PresentPlayer(player, visitor.able_to_slap and not visitor.slap_for_me, visitor.stray_slap_at)
            for player, visitor in self.here(match_id).items()
        ]

    def present_anywhere(self, match_id: str) -> list[PresentPlayer]:
        return self.present_here(match_id) + self._elsewhere.get(match_id, [])

    def at(self, match_id: str) -> set[int]:
        _require_the_loop()
        return {*self.here(match_id), *[each.player for each in self._elsewhere.get(match_id, ())]}

    def set_elsewhere(self, match_id: str, elsewhere: list[PresentPlayer]) -> None:
        """What the other processes see."""
        before = self.at(match_id)
        self._elsewhere[match_id] = elsewhere
        if self.at(match_id) != before:
            self._on_change(match_id)

    def forget_elsewhere(self, is_wanted: Callable[[str], bool]) -> None:
        self._elsewhere = {
            location: there for location, there in self._elsewhere.items() if is_wanted(location)
        }

    def note(self, match_id: str, player: int, **facts: object) -> None:
        """Sets fields of the player's `Visitor`, if they are here."""
        if visitor := self.here(match_id).get(player):
            for name, value in facts.items():
                if getattr(visitor, name) != value:
                    setattr(visitor, name, value)
                    self._on_edit(match_id)

    def heard_from(self, match_id: str, player: int) -> None:
        """An open socket does not show that anyone is still at the other end. A message on it does."""
        if visitor := self.here(match_id).get(player):
            visitor.last_heard_at = clock.now()

    def saw(self, match_id: str, player: int, *, able_to_slap: bool, linger: float = LINGER_SECONDS) -> bool:
        """Notes a request, which keeps the player here for `linger` seconds. True if they are new."""
        visitors = self._visitors.setdefault(match_id, {})
        arrived = player not in visitors
        visitor = visitors.get(player) or visitors.setdefault(player, Visitor())
        visitor.last_heard_at = clock.now()
        if able_to_slap:
            self.note(match_id, player, able_to_slap=True)
        visitor.lingers_until = asyncio.get_running_loop().time() + linger
        if visitor.timer is None or visitor.timer.when() > visitor.lingers_until + 1:
            self._check(match_id, player)
        if arrived:
            self._on_edit(match_id)
            self._on_change(match_id)
        return arrived

    def stop_lingering(self, match_id: str, player: int) -> None:
        """They are known to have gone, so only an open socket or poll keeps them here."""
        if visitor := self.here(match_id).get(player):
            visitor.lingers_until = 0
            self._check(match_id, player)

    @contextmanager
    def connected(self, match_id: str, player: int, linger_after: float = 0) -> Iterator[None]:
        self.saw(match_id, player, able_to_slap=True)
        visitor = self._visitors[match_id][player]
        visitor.connections += 1
        try:
            yield
        finally:
            visitor.connections -= 1
            if linger_after:
                self.saw(match_id, player, able_to_slap=False, linger=linger_after)
            elif visitor.timer is None:
                self._check(match_id, player)

    def _check(self, match_id: str, player: int) -> None:
        loop, visitors = asyncio.get_running_loop(), self._visitors[match_id]
        visitor = visitors[player]
        if visitor.timer:
            visitor.timer.cancel()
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
            self._on_edit(match_id)
            self._on_change(match_id)


def _require_the_loop() -> None:
    """Raises on any other thread, since nothing here has a lock."""
    asyncio.get_running_loop()
