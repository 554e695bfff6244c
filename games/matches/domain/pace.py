"""Live or async, and the pause."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.lib.refusals import Refusal
from games.matches.domain import play, slap_round
from games.matches.domain.table import Moment, Pace, Table

LONGEST_PAUSE = timedelta(minutes=15)  # So that a forgotten pause stalls nobody.


def switch(table: Table, moment: Moment, *, pace: Pace) -> Table:
    """The turn's clock starts afresh, and covers are lifted. Stored slaps stand."""
    if table.has_ended:
        play.require_playing(table)
    if pace == table.options.pace:
        return table
    if (current := table.slap_round) and (host := table.seat_of(table.host)) in current.awaited:
        # Switching is no way out of a round that the host is losing.
        table = table.replace(slap_round=replace(current, reactions={**current.reactions, host: None}))
    return slap_round.excuse(table, *range(len(table.seats))).replace(
        options=replace(table.options, pace=pace),
        seats=tuple(replace(seat, covered=False) for seat in table.seats),
        waiting_since=moment.now,
        deserted_since=None,
        paused_at=None,
    )


def turn_async(table: Table, moment: Moment) -> Table:
    return switch(table, moment, pace="async")


def pause(table: Table, moment: Moment) -> Table:
    """An open slap round is still played out."""
    play.require_playing(table)
    if not table.is_live:
        raise Refusal("illegal", _("Only a live match can be paused."))
    return table if table.paused_at else table.replace(paused_at=moment.now)


def unpause(table: Table, moment: Moment) -> Table:
    return table.replace(paused_at=None, waiting_since=moment.now) if table.paused_at else table


def pause_for_organiser(table: Table, moment: Moment, *, event: int) -> Table:
    """At any pace, and before the deal too. The event keeps the time that is left."""
    return table.replace(
        paused_at=table.paused_at or moment.now, paused_by_organiser=True, ends_at=None, held_by=event
    )


def unpause_for_organiser(table: Table, moment: Moment, *, ends_at: datetime | None) -> Table:
    return unpause(table, moment).replace(paused_by_organiser=False, ends_at=ends_at)
