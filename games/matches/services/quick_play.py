"""Quick play: a seat with whoever else asks in the next few seconds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from datetime import timedelta

import psycopg
from asgiref.sync import async_to_sync, sync_to_async
from django.utils import timezone

from games.accounts.models import SiteSettings
from games.accounts.viewers import Viewer
from games.lib.database import QUICK_PLAY_LOCK, connection_parameters
from games.lib.refusals import Refusal
from games.matches.domain import seating
from games.matches.domain.table import Moment, Options, Table, Visibility
from games.matches.models import Match
from games.matches.runtime.coordinator import coordinator
from games.matches.services import setup
from games.matches.services.commits import commit_and_touch
from games.matches.services.lobby import LISTED, tables_open_to

# Also on a site that looks empty, since nobody counts as online while they are still typing a name.
QUICK_WAIT = timedelta(seconds=12)


_one_at_a_time = asyncio.Lock()  # Otherwise two who press together would each open a table.


async def find_table(viewer: Viewer, idempotency_key: str | None = None) -> Table:
    """Bots take the seats that are left."""
    await sync_to_async(setup.require_open_for_matches)()
    async with _one_at_a_time, _one_process_at_a_time() if coordinator().cluster else nullcontext():
        visibility, open_tables = await sync_to_async(_quick_tables)(viewer)
        for match_id in open_tables:
            with suppress(Refusal):
                return await setup.join(match_id, viewer, has_code=False, able_to_slap=False)
        options = Options(visibility=visibility)
        table = await setup.create(viewer, options, [], able_to_slap=False, idempotency_key=idempotency_key)
        wait = timedelta() if visibility == "private" else QUICK_WAIT

        def set_the_wait(table: Table, moment: Moment) -> Table:
            return table if table.deals_at else table.replace(deals_at=moment.now + wait)

        return await commit_and_touch(table.id, set_the_wait)


async def note_gone(viewer: Viewer) -> None:
    """For someone who is back in the lobby. They would count as present for some seconds, and be dealt in."""
    waiting = viewer.player.seats.filter(is_open=True, match__status="waiting", match__deals_at__isnull=False)
    async for match_id in waiting.values_list("match", flat=True):
        coordinator().presence.stop_lingering(match_id, viewer.pk)


def close_waiting_tables() -> None:
    """They would deal by themselves, after new matches have been stopped."""

    def close(table: Table, moment: Moment) -> Table:
        return seating.abandon(table, moment) if table.status == "waiting" else table

    waiting = Match.objects.filter(due_at__isnull=False, status="waiting", deals_at__isnull=False)
    for match_id in waiting.values_list("id", flat=True):
        async_to_sync(coordinator().commit)(match_id, close)


@asynccontextmanager
async def _one_process_at_a_time() -> AsyncIterator[None]:
    """Goes on without the lock after two seconds: a spare table is better than a stuck button."""
    async with await psycopg.AsyncConnection.connect(**connection_parameters(), autocommit=True) as holder:
        with suppress(psycopg.errors.LockNotAvailable):
            await holder.execute(
                f"SET lock_timeout = '2s'; SELECT pg_advisory_lock({QUICK_PLAY_LOCK})".encode()
            )
        yield


def _quick_tables(viewer: Viewer) -> tuple[Visibility, list[str]]:
    may_be_public = viewer.meets_strangers and SiteSettings.current().lobby_open
    visibility: Visibility = "group" if viewer.player.is_child else "public" if may_be_public else "private"
    found = tables_open_to(viewer).filter(
        status="waiting", visibility=visibility, deals_at__gt=timezone.now()
    )
    return visibility, list(found.order_by("deals_at").values_list("id", flat=True)[:LISTED])
