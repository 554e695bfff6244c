"""The one path of every change to a match: lock, apply, commit, and only then tell."""

import asyncio
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from datetime import timedelta
from functools import cache
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.utils import timezone
from django.utils.translation import gettext as _

from games.background import every, logging_failure, spawn
from games.matches import absence, codes, deadlines, minds
from games.matches.audience import Audience
from games.matches.presence import LOBBY, Presence, Visitor
from games.matches.store import CodeTaken, Store
from games.matches.table import Moment, Table
from games.refusal import Refusal

Change = Callable[[Table, Moment], Table]

SWEEP_SECONDS = 1
LATE_WHEN_BUSY = timedelta(seconds=0.5)
TIMER_HORIZON_SECONDS = 180  # Longer waits are left to the sweep, and cost no memory.
CACHED_TABLES, CACHED_SECONDS = 10_000, 60


class Keeper:
    """One process's hold on the matches. Postgres is the truth: all of this may be dropped at any time."""

    def __init__(self) -> None:
        self.store = Store()
        self.presence = Presence(self._presence_changed, self._departed)
        self.audience = Audience()
        self._up_since = timezone.now()
        self._chance = secrets.SystemRandom()
        self._cache: TTLCache[str, Table] = TTLCache(CACHED_TABLES, CACHED_SECONDS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._unsure: set[str] = set()  # Matches whose last write may or may not have been stored.
        self._closed = False

    async def table(self, match_id: str, *, version: int = 0, revision: int = 0) -> Table:
        """The match as it stands, loaded again if the caller has seen a later one."""

        def cached() -> Table | None:
            table = self._cache.get(match_id)
            return table if table and table.version >= version and table.revision >= revision else None

        if table := cached():
            return table
        async with self._lock(match_id):
            return cached() or await self._load(match_id)

    async def commit(self, match_id: str, change: Change) -> Table:
        # A caller who hangs up must not cut in between the commit and the telling.
        return await asyncio.shield(self._commit(match_id, change))

    async def create(self, match_id: str, make: Callable[[Moment], Table]) -> Table:
        """Stores a new match, unless one with that id is there already."""
        while True:
            table = make(self.moment(match_id)).but(revision=1)
            try:
                await self.store.save(None, table)
            except CodeTaken:
                continue
            return await self.table(match_id)

    async def catch_up(self, match_id: str) -> Table:
        """Does whatever is due."""
        return await self.commit(match_id, lambda table, moment: table)

    def forget_tables_of(self, player: int) -> None:
        """They hold a copy of the player's name."""
        for table in list(self._cache.values()):
            if table.seat_of(player, even_if_left=True) is not None:
                self._cache.pop(table.id, None)

    def moment(self, match_id: str) -> Moment:
        visitors = self.presence.at(match_id).items()
        return Moment(
            now=timezone.now(),
            chance=self._chance,
            up_since=self._up_since,
            present=frozenset(player for player, visitor in visitors),
            able_to_slap=frozenset(
                player for player, visitor in visitors if visitor.able_to_slap and not visitor.slap_for_me
            ),
            stray_slaps={
                player: visitor.stray_slap_at for player, visitor in visitors if visitor.stray_slap_at
            },
        )

    async def keep_sweeping(self) -> None:
        await logging_failure(self._restart_clocks(), "restart the clocks")
        await every(SWEEP_SECONDS, self._sweep, "sweep overdue matches")

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        await self.store.close()

    async def _commit(self, match_id: str, change: Change) -> Table:
        async with self._lock(match_id):
            before = self._cache.get(match_id) or await self._load(match_id)
            while True:
                moment = self.moment(match_id)
                after = await _advance(change(absence.take_attendance(before, moment), moment), moment)
                if after is before:
                    self._set_timer(before)
                    return before
                after = after.but(revision=before.revision + 1)
                with suppress(CodeTaken):  # The change draws another.
                    if await self._save(before, after):
                        self._publish(after)
                        return after
                before = await self._load(match_id)

    async def _save(self, before: Table, after: Table) -> bool:
        try:
            return await self.store.save(before, after)
        except BaseException:
            self._cache.pop(before.id, None)
            self._unsure.add(before.id)
            raise

    async def _load(self, match_id: str) -> Table:
        table = await self.store.load(match_id) if re.fullmatch(codes.ID_PATTERN, match_id) else None
        self._unsure.discard(match_id)
        if table is None:
            raise no_such_match()
        self._publish(table)
        return table

    def _publish(self, table: Table) -> None:
        self._cache[table.id] = table
        self._set_timer(table)
        for watcher in self.audience.of(table.id):
            watcher.table_changed(table)

    def _lock(self, match_id: str) -> asyncio.Lock:
        return self._locks.get(match_id) or self._locks.setdefault(match_id, asyncio.Lock())

    def _set_timer(self, table: Table) -> None:
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        due = deadlines.due_at(table)
        if due and (seconds := (due - timezone.now()).total_seconds()) < TIMER_HORIZON_SECONDS:
            loop = asyncio.get_running_loop()
            self._timers[table.id] = loop.call_later(seconds, self._wake, table.id, context=Context())

    def _presence_changed(self, match_id: str) -> None:
        if match_id == LOBBY:
            return
        self._wake(match_id)
        for watcher in self.audience.of(match_id):
            watcher.presence_changed()

    def _departed(self, match_id: str, player: int, visitor: Visitor) -> None:
        if visitor.version_seen is not None and not self._closed:
            noting = self.store.note_visit(match_id, player, visitor.version_seen, visitor.last_heard_at)
            spawn(logging_failure(noting, "note a visit"))

    def _wake(self, match_id: str) -> None:
        if not self._closed:
            spawn(self._catch_up_or_log(match_id))

    async def _catch_up_or_log(self, match_id: str) -> None:
        await logging_failure(self.catch_up(match_id), f"move match {match_id} on")

    async def _restart_clocks(self) -> None:
        for match_id in await self.store.live_and_playing():
            await self._catch_up_or_log(match_id)

    async def _sweep(self) -> None:
        """Timers make deadlines prompt, and this makes them certain."""
        self._cache.expire()
        overdue = await self.store.overdue(timezone.now())
        for match_id, revision in (dict.fromkeys(self._unsure, 0) | overdue).items():
            if (cached := self._cache.get(match_id)) and cached.revision < revision:
                self._cache.pop(match_id, None)
            await self._catch_up_or_log(match_id)


async def _advance(table: Table, moment: Moment) -> Table:
    """Does whatever is due: off the event loop if that may take a hard bot's thought."""
    if any(seat.bot == "hard" for seat in table.seats):
        table = absence.take_attendance(table, moment)
        due = deadlines.due_at(table)
        if due and due <= moment.now and not minds.are_busy() and moment.now - due < LATE_WHEN_BUSY:
            return await minds.think(deadlines.advance, table, moment)
    return deadlines.advance(table, moment._replace(is_busy=True))


def no_such_match() -> Refusal:
    return Refusal("not_found", _("There is no such match."))


@cache
def keeper() -> Keeper:
    """This process's keeper, for use on its event loop only."""
    return Keeper()
