"""The background work of a server process."""

import asyncio
from contextlib import suppress

from django.utils import timezone

from games.accounts import mail_outbox
from games.annex import annex
from games.lib import metrics
from games.lib.tasks import every, logging_failure, spawn, with_orm
from games.matches.notifications import outbox, push
from games.matches.results import counting
from games.matches.runtime.cluster import discovery
from games.matches.runtime.coordinator import keeper
from games.matches.runtime.sweep import Sweeper
from games.matches.services import cleanup
from games.moderation import daily_digest
from games.web import threads
from games.web.connections import credential_checks

STOPPING_SECONDS = 15
ANNEX_FINISHES_SECONDS = 3
BUSY_AT_MATCHES = 20  # A quieter site has no use for the memory of a second process.
ANNEX_RESTS_SECONDS = 10  # After dying, since it may die again.
_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Harmless to call again."""
    if not _tasks:
        metrics.MATCHES.set_function(keeper().audience.matches.__len__)
        _tasks.append(spawn(Sweeper(keeper()).keep_sweeping()))
        _tasks.append(spawn(metrics.keep_measuring_lag()))
        _tasks.append(spawn(keeper().keep_in_step()))
        _tasks.append(spawn(every(1, _watch_for_peers, "listen for other processes")))
        _tasks.append(spawn(every(1, credential_checks.watch, "listen for changes to players")))
        _tasks.append(spawn(logging_failure(with_orm(push.private_key), "make the push key")))
        _tasks.append(spawn(every(600, lambda: with_orm(cleanup.tidy_up), "tidy up")))
        _tasks.append(spawn(every(1, _count_results, "count results")))
        _tasks.append(
            spawn(every(600, lambda: with_orm(daily_digest.send_those_due), "send the daily notice"))
        )
        _tasks.append(spawn(_keep_sending_notices()))
        _tasks.append(spawn(every(1, _send_account_mail, "send account mail")))
        _tasks.append(spawn(every(1, _open_the_annex_if_busy, "see whether the site is busy")))


async def stop() -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(annex().finish(), ANNEX_FINISHES_SECONDS)
    for task in _tasks:
        task.cancel()
    await keeper().close()
    with suppress(TimeoutError):
        await asyncio.wait_for(threads.until_idle(), STOPPING_SECONDS)


async def _watch_for_peers() -> None:
    await discovery.watch(keeper().pool, keeper().meet_peers)


async def _keep_sending_notices() -> None:
    await asyncio.sleep(5)  # Those who were watching before a restart need a moment to reconnect.
    await every(1, _send_notices, "send notices")


async def _send_notices() -> None:
    # Asking on the loop first spares an idle server a thread and the ORM each second.
    if await keeper().store.has_notices_due(timezone.now()):
        while await with_orm(outbox.send_next, lambda match, player: player in keeper().players_at(match)):
            pass


async def _send_account_mail() -> None:
    if await mail_outbox.has_any_due(keeper().pool):
        while await with_orm(mail_outbox.send_next):
            pass


async def _count_results() -> None:
    if await keeper().store.has_results_to_count():
        while await (annex().run if annex().is_ready else with_orm)(counting.count_ended) == counting.BATCH:
            pass


async def _open_the_annex_if_busy() -> None:
    if len(keeper().audience.matches) >= BUSY_AT_MATCHES:
        await logging_failure(annex().keep_open(), "run a second process")
        await asyncio.sleep(ANNEX_RESTS_SECONDS)
