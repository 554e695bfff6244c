"""Finds in Postgres what timers missed, and notices when Postgres itself goes away."""

from datetime import timedelta
from itertools import starmap

from django.utils import timezone

from games import metrics
from games.background import every, in_batches, logging_failure
from games.matches.keeper import Keeper
from games.refusal import Refusal

SWEEP_SECONDS = 1
LEFT_TO_ITS_TIMER = timedelta(seconds=1)  # Or every process would load what another is about to move on.


class Sweeper:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._has_told_of_an_outage = False

    async def keep_sweeping(self) -> None:
        if not self._keeper.peers:  # With peers, the site as a whole has not been down.
            await logging_failure(self._restart_clocks(), "restart the clocks")
        await every(SWEEP_SECONDS, self._sweep, "sweep overdue matches")

    async def _restart_clocks(self) -> None:
        await in_batches(map(self._keeper.move_on, await self._keeper.store.live_and_playing()))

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
        await in_batches(starmap(keeper.move_on, (dict.fromkeys(keeper.unsure, 0) | overdue).items()))

    def _lose_the_database(self) -> None:
        self._keeper.up_since = timezone.now()  # An outage costs nobody a turn or a slap round.
        if not self._has_told_of_an_outage:
            self._has_told_of_an_outage = True
            for match_id in self._keeper.audience.matches:
                for watcher in self._keeper.audience.of(match_id):
                    watcher.database_lost()
