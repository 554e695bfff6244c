"""Several players at one device."""

from collections.abc import Sequence

from django.db.models import F
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.accounts.viewers import Viewer
from games.bots import Level
from games.engine import MAX_SEATS
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import newcomers, setup, table_controls
from games.matches.domain import codes, seating, who_may_sit
from games.matches.domain.table import Moment, Options, Table
from games.matches.models import Seat
from games.matches.runtime import live_tables

SEATS_FOR_OTHERS = 2


def create(
    players: Sequence[Viewer],
    options: Options,
    bots: Sequence[Level],
    *,
    deal: bool,
    idempotency_key: str | None,
) -> Table:
    """The first one hosts. All are seated, or none."""
    group = setup.check_new_table(players[0], options, None)
    host, *others = [newcomers.of(each) for each in players]
    capacity = min(MAX_SEATS, len(players) + len(bots) + (0 if deal else SEATS_FOR_OTHERS))
    match_id = codes.new_id(idempotency_key)

    def open_table(moment: Moment) -> Table:
        table = seating.open_table(match_id, host.seat, replace(options, capacity=capacity), (), moment)
        table = table.replace(group=group)
        for newcomer in others:
            if not who_may_sit.is_welcome(table, newcomer):
                raise _cannot_sit_together()
            table = who_may_sit.admit(table, newcomer)
        for level in bots:
            table = seating.add_bot(table, level, moment)
        return seating.start(table, moment) if deal else table

    return live_tables.create(match_id, open_table)


def at_this_device(table: Table, on_the_device: Sequence[Viewer]) -> list[Viewer]:
    """Those who sat down at it and are still on it, in the order of their seats."""
    here = {(each.pk, each.device_mark): each for each in on_the_device}
    return [found for seat in table.seats if (found := here.get((seat.person or 0, seat.device)))]


def end_covers(table: Table, players: Sequence[Viewer]) -> Table:
    """For a page with no scripts. With scripts, each player's socket ends their cover as it opens."""
    for viewer in players:
        if any(seat.covered and seat.person == viewer.pk for seat in table.seats):
            table = table_controls.resume(table.id, viewer)
    return table


def turns_of(players: Sequence[Viewer]) -> list[tuple[Viewer, str]]:
    """Each of them whose turn it is somewhere, with the match that has waited longest for them."""
    if not players:
        return []
    seats = Seat.objects.filter(
        player__in=[each.pk for each in players], is_open=True, match__turn=F("number")
    )
    waiting = list(seats.order_by("match__waiting_since").values_list("player", "match"))
    turns = []
    for viewer in players:
        own = [match for player, match in waiting if player == viewer.pk]
        if own and viewer.circle is not None:  # A guest beside a child may have to keep away from some.
            visible = set(access.visible_matches(viewer).filter(pk__in=own).values_list("pk", flat=True))
            own = [match for match in own if match in visible]
        if own:
            turns.append((viewer, own[0]))
    return turns


def _cannot_sit_together() -> Refusal:
    message = _(
        "These players cannot sit together. A child in a family or class plays only with its members."
    )
    return Refusal("forbidden", message)
