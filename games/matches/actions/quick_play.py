"""Find players: a waiting room fills with whoever else asks in the next few seconds, and then with bots."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.accounts import viewers
from games.accounts.models import SiteSettings
from games.accounts.viewers import Viewer
from games.lib import locks
from games.lib.refusals import Refusal
from games.matches.actions import commits, setup, table_controls, visits
from games.matches.domain import attendance, seating
from games.matches.domain.table import Moment, Table, Visibility
from games.matches.lobby import LISTED, tables_open_to
from games.matches.models import Match, Seat
from games.matches.runtime import live_tables

# Also on a site that looks empty, since nobody counts as online while they are still typing a name.
QUICK_WAIT = timedelta(seconds=12)


def may_find_players(table: Table, viewer: Viewer) -> bool:
    is_looking = table.deals_at is not None
    is_usual = table.is_live and not table.options.rated and not table.expected
    return is_usual and not is_looking and table.free_seats > 0 and _open_to(table, viewer) is not None


def find_players(match_id: str, viewer: Viewer) -> Table:
    """Someone who sits alone moves to a table like their own that is looking already, if there is one."""
    setup.require_open_for_matches()
    # The lock gives two who press together one table. After five seconds this goes on without it.
    with locks.held(locks.QUICK_PLAY, patience=5):
        own = visits.look(match_id, viewer)
        attendance.require_host(own, viewer.pk)
        visibility = _open_to(own, viewer)
        if own.deals_at:
            return own
        if visibility is None or not may_find_players(own, viewer):
            raise Refusal("illegal", _("This table cannot look for players."))
        for other in _looking(viewer, visibility, own) if len(own.seats) == 1 else ():
            with suppress(Refusal):
                table = setup.join(other.id, viewer, has_code=False, able_to_slap=False)
                table_controls.leave(match_id, viewer)
                return table
        setup.change_options(match_id, viewer, partial(replace, visibility=visibility), own.group)

        def set_the_wait(table: Table, moment: Moment) -> Table:
            return table if table.deals_at else table.replace(deals_at=moment.now + QUICK_WAIT)

        return commits.commit_as_activity(match_id, set_the_wait)


def note_gone(seats: Iterable[Seat]) -> None:
    """For someone who has gone back home. They would still count as present, and be dealt in."""
    for seat in seats:
        if seat.player_id and seat.match.status == "waiting" and seat.match.deals_at:
            live_tables.mark_gone(seat.match_id, seat.player_id)


def close_waiting_tables() -> None:
    """Tables that are looking for players would deal by themselves, though new matches are stopped."""

    def close(table: Table, moment: Moment) -> Table:
        return seating.abandon(table, moment) if table.status == "waiting" else table

    waiting = Match.objects.filter(due_at__isnull=False, status="waiting", deals_at__isnull=False)
    live_tables.commit_each(waiting, close)


def _open_to(table: Table, viewer: Viewer) -> Visibility | None:
    if table.group:
        return "group" if table.group in viewer.groups else None
    everyone = [viewer, *viewers.of_each(set(table.people) - {viewer.pk})]
    may_be_public = all(each.meets_strangers for each in everyone) and SiteSettings.current().lobby_open
    return "public" if may_be_public else None


def _looking(viewer: Viewer, visibility: Visibility, own: Table) -> list[Table]:
    found = tables_open_to(viewer).filter(
        status="waiting", visibility=visibility, group=own.group, deals_at__gt=timezone.now()
    )
    tables = map(live_tables.load, found.order_by("deals_at").values_list("id", flat=True)[:LISTED])
    return [table for table in tables if table.id != own.id and _terms(table) == _terms(own)]


def _terms(table: Table) -> tuple[object, ...]:
    """What nobody should be dealt into without having chosen it."""
    options, head_start = table.options, max(seat.head_start_ms for seat in table.seats)
    return options.rules, options.capacity, options.live_turn_seconds, head_start
