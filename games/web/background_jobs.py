"""Starts and stops all that a server process does by itself, so that the site needs no cron."""

import asyncio
from collections.abc import Callable
from functools import partial

from django.utils import timezone

from games.accounts import mail_outbox
from games.events import holds, lessons
from games.events.tournaments import rounds
from games.lib import metrics
from games.lib.tasks import every, in_thread, log_failure, spawn
from games.matches.notifications import outbox, push
from games.matches.results import counting
from games.matches.runtime.cluster import discovery
from games.matches.runtime.coordinator import coordinator
from games.matches.runtime.sweep import Sweeper
from games.matches.services import cleanup
from games.moderation import daily_digest
from games.owner import backups
from games.screens import pairing
from games.web.connections import credential_checks

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Harmless to call again."""
    if _tasks:
        return
    metrics.MATCHES.set_function(coordinator().subscribers.matches.__len__)
    jobs = [
        Sweeper(coordinator()).keep_sweeping(),
        metrics.keep_measuring_lag(),
        coordinator().keep_in_sync(),
        every(
            1,
            partial(discovery.watch, coordinator().pool, coordinator().join_cluster),
            "listen for other processes",
        ),
        every(1, coordinator().topics.listen, "listen for topics"),
        every(1, credential_checks.watch, "listen for changes to players"),
        every(1, partial(_work_through, counting.ANY_DUE, counting.count_ended), "count results"),
        every(1, partial(_work_through, mail_outbox.ANY_DUE, mail_outbox.send_next), "send account mail"),
        every(2, partial(_work_through, holds.ANY_HELD, holds.release_orphans), "release paused tables"),
        every(600, partial(in_thread, counting.recount_after_an_upgrade), "count results by the new rules"),
        _keep_sending_notices(),
        _keep_making_backups(),
        every(600, partial(in_thread, cleanup.delete_expired), "delete what has expired"),
        every(600, partial(in_thread, pairing.delete_unused), "delete unused screens"),
        every(600, partial(in_thread, lessons.end_forgotten), "end forgotten lessons"),
        every(600, partial(in_thread, rounds.tidy), "move stalled tournaments on"),
        every(600, partial(in_thread, daily_digest.send_those_due), "send the daily notice"),
        log_failure(in_thread(push.private_key), "make the push key"),
    ]
    _tasks.extend(map(spawn, jobs))


async def stop() -> None:
    for task in _tasks:
        task.cancel()
    await coordinator().close()


async def _keep_sending_notices() -> None:
    await asyncio.sleep(5)  # Those who were watching before a restart need a moment to reconnect.
    send_next = partial(outbox.send_next, lambda match, player: player in coordinator().players_at(match))
    await every(1, partial(_work_through, outbox.ANY_DUE, send_next), "send notices")


async def _keep_making_backups() -> None:
    await asyncio.sleep(60)  # Everyone reconnects after a start.
    await every(600, partial(in_thread, backups.make_if_due), "make the day's backup")


async def _work_through(any_due: str, do_next: Callable[[], object]) -> None:
    """The query comes first, to spare an idle server a thread and a transaction each second."""
    if await coordinator().pool.query(any_due, {"now": timezone.now()}):
        while await in_thread(do_next):
            pass
