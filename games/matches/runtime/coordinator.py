"""The one path of every change to a match: lock, apply, commit, and only then tell subscribers."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils.translation import gettext as _

from games.lib import clock
from games.lib.database import Pool
from games.lib.refusals import Refusal
from games.lib.tasks import log_failure, spawn
from games.lib.topics import Topics, topic
from games.matches.domain import attendance, codes, rematch
from games.matches.domain.table import Moment, Table
from games.matches.runtime import bot_thread, table_topics
from games.matches.runtime.cache import TableCache
from games.matches.runtime.cluster.sync import ClusterSync
from games.matches.runtime.presence import Presence, Visitor
from games.matches.runtime.renamed_players import RenamedPlayers
from games.matches.runtime.subscribers import Subscribers
from games.matches.runtime.timers import Timers
from games.matches.storage.repository import CodeTaken, Repository, RowLocked

logger = logging.getLogger(__name__)

LOCKED_ROW_TRIES, LOCKED_ROW_PAUSE_SECONDS = 12, 0.2  # About five seconds, with each try's own wait.

Change = Callable[[Table, Moment], Table]


class Coordinator:
    """One process's live matches. Postgres is the truth: all of this may be dropped at any time."""

    def __init__(self) -> None:
        self.pool = Pool()
        self.repository = Repository(self.pool)
        self.presence = Presence(self._presence_changed, self._departed, self._presence_edited)
        self.subscribers = Subscribers()
        self.topics = Topics(self.pool)
        self.cluster = self._new_cluster() if settings.REDIS_URL else None
        self._has_cluster = asyncio.Event()
        self.cache = TableCache()
        self.renamed = RenamedPlayers(self.pool, self.cache)
        self.up_since = clock.now()
        # Matches that may have a stored change that nobody has heard.
        self.uncertain_writes: set[str] = set()
        self._chance = secrets.SystemRandom()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._timers = Timers(self._on_due)
        self._closed = False

    async def table(
        self, match_id: str, *, version: int = 0, revision: int = 0, latest: bool = True
    ) -> Table:
        """The match as it stands, loaded again if the caller has seen a later one.

        Without `latest`, it may lack what another process stored a moment ago.
        """
        if self.cluster and latest and codes.is_an_id(match_id):
            revision = max(revision, await self.cluster.revision_of(match_id))

        def cached() -> Table | None:
            table = self.cache.get(match_id)
            return table if table and table.version >= version and table.revision >= revision else None

        if table := cached():
            return table
        async with self._lock(match_id):
            return cached() or await self._load(match_id)

    async def load_together(self, ids: Iterable[str]) -> None:
        """Fills the cache by one query, where `table` would make one for each match."""

        def is_unknown(match_id: str) -> bool:
            is_changing = self._lock(match_id).locked() or match_id in self.uncertain_writes
            return not is_changing and self.cache.get(match_id) is None

        if unknown := list(filter(is_unknown, ids)):
            for table in await self.repository.load_each(unknown):
                if is_unknown(table.id):
                    self._cache_and_notify(table)

    async def commit(self, match_id: str, change: Change) -> Table:
        # A caller who hangs up must not cancel the task between its commit and telling the subscribers.
        committing = asyncio.create_task(self._commit(match_id, change))
        try:
            return await asyncio.shield(committing)
        except asyncio.CancelledError:
            spawn(log_failure(committing, "finish a change whose caller has gone", match_id))
            raise

    async def create(self, match_id: str, make: Callable[[Moment], Table]) -> Table:
        """Stores a new match, unless one with that id is there already."""
        async with self._lock(match_id):
            while True:
                table = make(self._moment(match_id)).replace(revision=1)
                with suppress(CodeTaken):  # `make` draws another.
                    if not await self._save_with_retries(None, table):
                        return await self._load(match_id)
                    self.topics.publish(table_topics.of_change(None, table, ()))
                    return self._cache_and_notify(table)

    async def run_due(self, match_id: str) -> Table:
        """Does whatever is due."""
        return await self.commit(match_id, lambda table, moment: table)

    async def run_due_in_background(self, match_id: str, revision: int = 0) -> None:
        """`run_due` for when nobody is waiting for the answer. `revision` is known to be stored."""
        if (cached := self.cache.get(match_id)) and cached.revision < revision:
            self.cache.drop(match_id)
            self.uncertain_writes.add(match_id)
        await log_failure(self.run_due(match_id), "move a match on", match_id)

    def join_cluster(self) -> None:
        """Another process has turned up on the database."""
        if not self.cluster:
            logger.warning(
                "Another process uses this database. With no REDIS_URL, moves may show a second late"
            )
            self.cluster = self._new_cluster()
            for location in self.presence.locations():
                self.cluster.presence_edited(location)
            self._has_cluster.set()

    async def keep_in_sync(self) -> None:
        """Follows the other processes, once there are any."""
        while not self.cluster:
            await self._has_cluster.wait()
        await self.cluster.keep_in_sync()

    def drop_idle_tables(self) -> None:
        self.cache.expire()
        self.presence.forget_elsewhere(
            lambda match_id: self.cache.get(match_id) is not None or match_id in self.subscribers.matches
        )

    async def close(self) -> None:
        self._closed = True
        self._timers.cancel_all()
        self.topics.close()
        await self.pool.close()

    def _new_cluster(self) -> ClusterSync:
        return ClusterSync(
            settings.REDIS_URL, self.pool, self.presence, self.subscribers.matches, self._follow
        )

    async def _commit(self, match_id: str, change: Change) -> Table:
        if self.cluster and not self.subscribers.of(match_id):
            await self.table(match_id)  # Only watched matches are kept in sync.
        async with self._lock(match_id):
            before = self.cache.get(match_id) or await self._load(match_id)
            while not (after := await self._attempt(before, change)):
                before = await self._load(match_id)
            return after

    async def _attempt(self, before: Table, change: Change) -> Table | None:
        """None if it must be judged again, since `before` was not the stored table."""
        moment = self._moment(before.id)
        try:
            after = await bot_thread.advance_without_blocking(
                change(attendance.take_attendance(before, moment), moment), moment
            )
        except Refusal:
            if self.cluster and await self.cluster.are_ahead_of(before):
                return None
            raise
        if after is before:
            self._timers.set(before)
            return None if self.cluster and await self.cluster.are_ahead_of(before) else before
        opens_a_round = after.slap_round and not before.slap_round
        if opens_a_round and self.cluster and await self.cluster.have_seen_others_at(before.id):
            return None
        after = after.replace(revision=before.revision + 1)
        if not await self._save(before, after):
            return None
        after = self._cache_and_notify(after)
        self.topics.publish(table_topics.of_change(before, after, moment.present))
        if after.status != before.status:
            logger.info("The match is %s", after.status, extra={"match": after.id})
        if after.rematch_of and (after.status, after.people) != (before.status, before.people):
            spawn(log_failure(self.commit(after.rematch_of, rematch.touch), "tell of a rematch", after.id))
        if self.cluster:
            self.cluster.invalidate(after.id)
        return after

    async def _save(self, before: Table, after: Table) -> bool:
        try:
            return await self._save_with_retries(before, after)
        except CodeTaken:  # The change draws another.
            return False
        except BaseException as error:
            self.cache.drop(before.id)
            self.uncertain_writes.add(before.id)
            if (
                isinstance(error, Refusal)
                and error.code == "unavailable"
                and not isinstance(error, RowLocked)
            ):
                self.up_since = clock.now()  # Turn clocks restart, so an outage costs nobody a turn.
            raise

    async def _save_with_retries(self, before: Table | None, after: Table) -> bool:
        """The pause lets the writes of other matches go by, since they would share this one's statement."""
        for _try in range(LOCKED_ROW_TRIES):
            with suppress(RowLocked):
                return await self.repository.save(before, after)
            await asyncio.sleep(LOCKED_ROW_PAUSE_SECONDS)
        logger.warning("Another transaction keeps the match's row locked", extra={"match": after.id})
        raise RowLocked

    async def _load(self, match_id: str) -> Table:
        known = self.cache.get(match_id)
        table = await self.repository.load(match_id, known) if codes.is_an_id(match_id) else None
        is_unannounced = match_id in self.uncertain_writes
        self.uncertain_writes.discard(match_id)
        if table is None:
            raise no_such_match()
        # A command in a shell can change a match too. Other servers publish their own changes.
        if is_unannounced or (known and known.revision != table.revision and not self.cluster):
            self.topics.publish(table_topics.of_change(None, table, ()))
        return self._cache_and_notify(table)

    async def _follow(self, match_id: str, revision: int) -> None:
        await self.table(match_id, revision=revision, latest=False)

    def _cache_and_notify(self, table: Table) -> Table:
        table = self.renamed.applied_to(table)
        self.cache[table.id] = table
        self._timers.set(table)
        for subscriber in self.subscribers.of(table.id):
            subscriber.table_changed(table)
        return table

    def _lock(self, match_id: str) -> asyncio.Lock:
        return self._locks.get(match_id) or self._locks.setdefault(match_id, asyncio.Lock())

    def _moment(self, match_id: str) -> Moment:
        now, sightings = clock.now(), self.presence.present_anywhere(match_id)
        self.up_since = min(self.up_since, now)  # The clock may have been set back.
        strays = sorted((each.stray_slap_at, each.player) for each in sightings if each.stray_slap_at)
        return Moment(
            now=now,
            chance=self._chance,
            up_since=self.up_since,
            present=frozenset([each.player for each in sightings]),
            able_to_slap=frozenset([each.player for each in sightings if each.is_timed]),
            stray_slaps={player: at for at, player in strays},
        )

    def _presence_changed(self, location: str) -> None:
        if not codes.is_an_id(location):
            self.topics.publish([location])
            return
        if (table := self.cache.get(location)) and not table.has_ended:
            self.topics.publish(table_topics.of_presence(table))
        self._on_due(location)
        for subscriber in self.subscribers.of(location):
            subscriber.presence_changed()

    def _presence_edited(self, location: str) -> None:
        if self.cluster and not self._closed:
            self.cluster.presence_edited(location)

    def _departed(self, match_id: str, player: int, visitor: Visitor) -> None:
        if visitor.version_seen is not None:  # Their other pages were not told of this match's turns.
            self.topics.publish([topic("turns", player)])
        if visitor.version_seen is not None and not self._closed and not self._has_ended(match_id):
            noting = self.repository.note_visit(match_id, player, visitor.version_seen, visitor.last_heard_at)
            spawn(log_failure(noting, "note a visit", match_id))

    def _on_due(self, match_id: str) -> None:
        if not self._closed and not self._has_ended(match_id):
            spawn(self.run_due_in_background(match_id))

    def _has_ended(self, match_id: str) -> bool:
        """An ended match has no deadlines, and no moves to recap."""
        return (table := self.cache.get(match_id)) is not None and table.has_ended


def no_such_match() -> Refusal:
    return Refusal("not_found", _("There is no such match."))


@cache
def coordinator() -> Coordinator:
    """This process's coordinator. Code off the event loop goes through `live_tables`."""
    return Coordinator()
