"""Finds in Postgres what timers missed, and notices when Postgres itself goes away."""

from datetime import timedelta
from itertools import starmap

from django.utils import timezone

from games.lib import metrics
from games.lib.refusals import Refusal
from games.lib.tasks import every, in_batches, log_failure
from games.matches.runtime.cluster import discovery
from games.matches.runtime.coordinator import Coordinator

SWEEP_SECONDS = 1
# Otherwise every process would load what another is about to move on.
LEFT_TO_ITS_TIMER = timedelta(seconds=1)


class Sweeper:
    def __init__(self, coordinator: Coordinator) -> None:
        self._coordinator = coordinator
        self._has_told_of_an_outage = False
        self._running: set[str] = set()

    async def keep_sweeping(self) -> None:
        await log_failure(self._restart_clocks(), "restart the clocks")
        await every(SWEEP_SECONDS, self._sweep, "sweep overdue matches")

    async def _restart_clocks(self) -> None:
        if await discovery.are_others_running(self._coordinator.pool):
            self._coordinator.join_cluster()
        if not self._coordinator.cluster:  # With other processes, the site has not been down.
            await in_batches(map(self._run_due, await self._coordinator.repository.live_and_playing()))

    async def _run_due(self, match_id: str, revision: int = 0) -> None:
        """One try at a time, so that tries at a locked match do not pile up."""
        if match_id not in self._running:
            self._running.add(match_id)
            try:
                await self._coordinator.run_due_in_background(match_id, revision)
            finally:
                self._running.remove(match_id)

    async def _sweep(self) -> None:
        coordinator = self._coordinator
        coordinator.drop_idle_tables()
        try:
            overdue = await coordinator.repository.overdue(
                timezone.now() - LEFT_TO_ITS_TIMER * bool(coordinator.cluster)
            )
        except Refusal:
            self._lose_the_database()
            return
        self._has_told_of_an_outage = False
        metrics.OVERDUE_DEADLINES.set(len(overdue))
        await in_batches(
            starmap(self._run_due, (dict.fromkeys(coordinator.uncertain_writes, 0) | overdue).items())
        )

    def _lose_the_database(self) -> None:
        self._coordinator.up_since = timezone.now()  # An outage costs nobody a turn or a slap round.
        if not self._has_told_of_an_outage:
            self._has_told_of_an_outage = True
            for match_id in self._coordinator.subscribers.matches:
                for subscriber in self._coordinator.subscribers.of(match_id):
                    subscriber.database_lost()
