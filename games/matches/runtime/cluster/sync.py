"""Keeps one process in sync with the others."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable

from games.lib.database import Pool
from games.lib.tasks import every, in_batches, log_failure, spawn
from games.matches.domain.table import Table
from games.matches.runtime.cluster.invalidation import Invalidations
from games.matches.runtime.cluster.shared_presence import SharedPresence
from games.matches.runtime.presence import Presence

CATCH_UP_SECONDS = 1


class ClusterSync:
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
        self._shared = SharedPresence(pool, presence)
        self._invalidations = Invalidations(redis_url, self._catch_up) if redis_url else None

    def invalidate(self, match_id: str) -> None:
        if self._invalidations:
            self._invalidations.publish(match_id)

    async def keep_in_sync(self) -> None:
        await asyncio.gather(
            *(
                [every(1, self._invalidations.exchange, "exchange invalidations")]
                if self._invalidations
                else []
            ),
            every(1, lambda: self._share_presence(as_a_heartbeat=True), "send a heartbeat"),
            every(CATCH_UP_SECONDS, lambda: self._catch_up(self._watched), "catch up with other processes"),
        )

    async def revision_of(self, match_id: str) -> int:
        return (await self._shared.read([match_id])).get(match_id, 0)

    async def are_ahead_of(self, table: Table) -> bool:
        return await self.revision_of(table.id) > table.revision

    async def have_seen_others_at(self, match_id: str) -> bool:
        """Who races, and who jumped, must not depend on whether Redis has told of them yet."""
        known = set(self._presence.present_anywhere(match_id))
        await self._shared.read([match_id])
        return known != set(self._presence.present_anywhere(match_id))

    def presence_edited(self, location: str) -> None:
        if not self._shared.edited:
            spawn(log_failure(self._share_presence(), "share who is here"))
        self._shared.edited.add(location)

    async def share_presence_at(self, location: str) -> None:
        if location in self._shared.edited or location in self._shared.being_written:
            await self._share_presence()

    async def _share_presence(self, *, as_a_heartbeat: bool = False) -> None:
        for location in await self._shared.write(even_if_unedited=as_a_heartbeat):
            self.invalidate(location)

    async def _catch_up(self, changed: Iterable[str]) -> None:
        revisions = await self._shared.read([each for each in changed if each in self._watched])
        await in_batches(
            log_failure(self._follow(match_id, revision), "follow a match", match_id)
            for match_id, revision in revisions.items()
        )
