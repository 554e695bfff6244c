"""Finds in Postgres what timers missed, and notices when Postgres itself goes away."""

from datetime import timedelta
from itertools import starmap

from django.utils import timezone

from games.lib import metrics
from games.lib.refusals import Refusal
from games.lib.tasks import every, in_batches, logging_failure
from games.matches.runtime.cluster import discovery
from games.matches.runtime.coordinator import Keeper

SWEEP_SECONDS = 1
LEFT_TO_ITS_TIMER = timedelta(seconds=1)  # Or every process would load what another is about to move on.


class Sweeper:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._has_told_of_an_outage = False
        self._moving_on: set[str] = set()

    async def keep_sweeping(self) -> None:
        await logging_failure(self._restart_clocks(), "restart the clocks")
        await every(SWEEP_SECONDS, self._sweep, "sweep overdue matches")

    async def _restart_clocks(self) -> None:
        if await discovery.are_others_running(self._keeper.pool):
            self._keeper.meet_peers()
        if not self._keeper.peers:  # With peers, the site as a whole has not been down.
            await in_batches(map(self._move_on, await self._keeper.store.live_and_playing()))

    async def _move_on(self, match_id: str, revision: int = 0) -> None:
        """One try at a time, so that tries at a locked match do not pile up."""
        if match_id not in self._moving_on:
            self._moving_on.add(match_id)
            try:
                await self._keeper.move_on(match_id, revision)
            finally:
                self._moving_on.remove(match_id)

    async def _sweep(self) -> None:
        keeper = self._keeper
        keeper.drop_idle_tables()
        try:
            overdue = await keeper.store.overdue(timezone.now() - LEFT_TO_ITS_TIMER * bool(keeper.peers))
        except Refusal:
            self._lose_the_database()
            return
        self._has_told_of_an_outage = False
        metrics.OVERDUE_DEADLINES.set(len(overdue))
        await in_batches(starmap(self._move_on, (dict.fromkeys(keeper.unsure, 0) | overdue).items()))

    def _lose_the_database(self) -> None:
        self._keeper.up_since = timezone.now()  # An outage costs nobody a turn or a slap round.
        if not self._has_told_of_an_outage:
            self._has_told_of_an_outage = True
            for match_id in self._keeper.audience.matches:
                for watcher in self._keeper.audience.of(match_id):
                    watcher.database_lost()
