"""Quick play: a seat with whoever else asks in the next few seconds."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.accounts.models import SiteSettings
from games.accounts.viewers import Viewer
from games.lib import locks
from games.lib.refusals import Refusal
from games.matches.actions import commits, setup
from games.matches.domain import seating
from games.matches.domain.table import Moment, Options, Table, Visibility
from games.matches.lobby import LISTED, tables_open_to
from games.matches.models import Match
from games.matches.runtime import live_tables

# Also on a site that looks empty, since nobody counts as online while they are still typing a name.
QUICK_WAIT = timedelta(seconds=12)


def find_table(viewer: Viewer, idempotency_key: str | None = None) -> Table:
    """Bots take the seats that are left."""
    setup.require_open_for_matches()
    # The lock gives two who press together one table. After five seconds this goes on without it.
    with locks.held(locks.QUICK_PLAY, patience=5):
        visibility, open_tables = _quick_tables(viewer)
        for match_id in open_tables:
            with suppress(Refusal):
                return setup.join(match_id, viewer, has_code=False, able_to_slap=False)
        options = Options(visibility=visibility)
        table = setup.create(viewer, options, [], able_to_slap=False, idempotency_key=idempotency_key)
        wait = timedelta() if visibility == "private" else QUICK_WAIT

        def set_the_wait(table: Table, moment: Moment) -> Table:
            return table if table.deals_at else table.replace(deals_at=moment.now + wait)

        return commits.commit_as_activity(table.id, set_the_wait)


def note_gone(viewer: Viewer) -> None:
    """For someone who is back in the lobby. They would count as present for some seconds, and be dealt in."""
    waiting = viewer.player.seats.filter(is_open=True, match__status="waiting", match__deals_at__isnull=False)
    for match_id in waiting.values_list("match", flat=True):
        live_tables.mark_gone(match_id, viewer.pk)


def close_waiting_tables() -> None:
    """Abandons waiting quick-play tables, which would deal by themselves though new matches are stopped."""

    def close(table: Table, moment: Moment) -> Table:
        return seating.abandon(table, moment) if table.status == "waiting" else table

    waiting = Match.objects.filter(due_at__isnull=False, status="waiting", deals_at__isnull=False)
    live_tables.commit_each(waiting, close)


def _quick_tables(viewer: Viewer) -> tuple[Visibility, list[str]]:
    may_be_public = viewer.meets_strangers and SiteSettings.current().lobby_open
    visibility: Visibility = "group" if viewer.player.is_child else "public" if may_be_public else "private"
    found = tables_open_to(viewer).filter(
        status="waiting", visibility=visibility, deals_at__gt=timezone.now()
    )
    return visibility, list(found.order_by("deals_at").values_list("id", flat=True)[:LISTED])
