"""Keeps one process in step with the others."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable

from games.lib.database import Pool
from games.lib.tasks import every, in_batches, logging_failure, spawn
from games.matches.domain.table import Table
from games.matches.runtime.cluster.invalidation import Nudges
from games.matches.runtime.cluster.shared_presence import Rolls
from games.matches.runtime.presence import Presence

CATCH_UP_SECONDS = 1


class Peers:
    def __init__(
        self,
        redis_url: str,
        pool: Pool,
        presence: Presence,
        watched: Collection[str],
        follow: Callable[[str, int], Awaitable[object]],
    ) -> None:
        """`follow` brings one of the `watched` matches up to a revision."""
        self._presence, self._watched, self._follow = presence, watched, follow
        self._rolls = Rolls(pool, presence)
        self._nudges = Nudges(redis_url, self._catch_up) if redis_url else None

    def tell(self, match_id: str) -> None:
        if self._nudges:
            self._nudges.give(match_id)

    async def keep_in_step(self) -> None:
        await asyncio.gather(
            *([every(1, self._nudges.exchange, "exchange nudges")] if self._nudges else []),
            every(1, lambda: self._share_presence(as_a_pulse=True), "say that this process lives"),
            every(CATCH_UP_SECONDS, lambda: self._catch_up(self._watched), "catch up with other processes"),
        )

    async def revision_of(self, match_id: str) -> int:
        return (await self._rolls.glance([match_id])).get(match_id, 0)

    async def are_ahead_of(self, table: Table) -> bool:
        return await self.revision_of(table.id) > table.revision

    async def have_seen_others_at(self, match_id: str) -> bool:
        """Who races, and who jumped, must not depend on whether a nudge has come yet."""
        known = set(self._presence.sightings(match_id))
        await self._rolls.glance([match_id])
        return known != set(self._presence.sightings(match_id))

    def presence_edited(self, place: str) -> None:
        if not self._rolls.edited:
            spawn(logging_failure(self._share_presence(), "share who is here"))
        self._rolls.edited.add(place)

    async def share_presence_at(self, place: str) -> None:
        if place in self._rolls.edited or place in self._rolls.being_written:
            await self._share_presence()

    async def _share_presence(self, *, as_a_pulse: bool = False) -> None:
        for place in await self._rolls.write(even_if_unedited=as_a_pulse):
            self.tell(place)

    async def _catch_up(self, changed: Iterable[str]) -> None:
        revisions = await self._rolls.glance([each for each in changed if each in self._watched])
        await in_batches(
            logging_failure(self._follow(match_id, revision), "follow a match", match_id)
            for match_id, revision in revisions.items()
        )
