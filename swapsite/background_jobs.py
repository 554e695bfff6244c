"""Starts and stops all that a server process does by itself, so that the site needs no cron."""

import asyncio
from collections.abc import Callable
from functools import partial

from django.utils import timezone

from games.accounts import cleanup as accounts
from games.events import orphaned_tables
from games.groups.actions import guest_codes
from games.home import account_deletion
from games.lessons.actions import dealing_again, lessons, substitutes
from games.lib import metrics
from games.lib.bridge import in_thread
from games.lib.tasks import every, log_failure, spawn
from games.matches import cleanup as matches
from games.matches.runtime.cluster import discovery
from games.matches.runtime.coordinator import coordinator
from games.matches.runtime.sweep import Sweeper
from games.moderation import daily_digest
from games.moderation.actions import sanctions
from games.notices import outbox, push
from games.owner import addresses, daily_backups
from games.results import counting
from games.screens import actions as screens
from games.tournaments.actions import rounds
from games.web.connections import bans_and_logouts

_EVERY_TEN_MINUTES = {
    "count results by the new rules": counting.recount_after_an_upgrade,
    "delete expired logins and links": accounts.delete_expired,
    "delete expired guest codes": guest_codes.delete_expired,
    "delete expired invitations": matches.delete_expired,
    "delete idle guests": account_deletion.delete_idle_guests,
    "delete unused screens": screens.delete_unused,
    "delete expired substitutes' links": substitutes.delete_expired,
    "erase deleted groups": account_deletion.erase_deleted_groups,
    "end forgotten lessons": lessons.end_forgotten,
    "move stalled tournaments on": rounds.tidy,
    "tell of sanctions that have run out": sanctions.tell_of_ends,
    "send the daily notice": daily_digest.send_those_due,
}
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
        every(1, bans_and_logouts.watch, "listen for changes to players"),
        every(1, partial(_work_through, counting.ANY_DUE, counting.count_ended), "count results"),
        every(1, partial(_work_through, outbox.ANY_DUE, outbox.send_next), "send notices"),
        every(2, partial(_work_through, rounds.ANY_FINAL_TO_COME, rounds.announce_finals), "announce finals"),
        every(
            2,
            partial(_work_through, orphaned_tables.ANY_HELD, orphaned_tables.release),
            "release paused tables",
        ),
        every(
            2, partial(_work_through, dealing_again.WITH_NO_TABLE, dealing_again.deal_those_due), "deal again"
        ),
        every(2, partial(addresses.reload, coordinator().pool), "read the site's addresses"),
        _keep_making_backups(),
        *(every(600, partial(in_thread, job), what) for what, job in _EVERY_TEN_MINUTES.items()),
        log_failure(in_thread(push.private_key), "make the push key"),
    ]
    _tasks.extend(map(spawn, jobs))


async def stop() -> None:
    for task in _tasks:
        task.cancel()
    await coordinator().close()


async def _keep_making_backups() -> None:
    await asyncio.sleep(60)  # Everyone reconnects after a start.
    await every(600, partial(in_thread, daily_backups.make_if_due), "make the day's backup")


async def _work_through(any_due: str, do_next: Callable[[], object]) -> None:
    """The query comes first, to spare an idle server a thread and a transaction each second."""
    if await coordinator().pool.query(any_due, {"now": timezone.now()}):
        while await in_thread(do_next):
            pass
