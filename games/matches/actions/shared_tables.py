"""Several players at one device."""

from collections.abc import Sequence

from django.db.models import F

from games.accounts.viewers import Viewer
from games.matches import access
from games.matches.actions import commits, table_controls
from games.matches.domain.table import Moment, Table
from games.matches.models import Seat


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


def host_from_this_device(table: Table, viewer: Viewer) -> Table:
    """In a waiting room, whoever is using the host's device hosts, since only they can reach the buttons."""

    def take_over(table: Table, _moment: Moment) -> Table:
        return (
            table.replace(owner=viewer.pk, host=viewer.pk)
            if _holds_the_hosts_device(table, viewer)
            else table
        )

    return (
        commits.commit_as_activity(table.id, take_over) if _holds_the_hosts_device(table, viewer) else table
    )


def _holds_the_hosts_device(table: Table, viewer: Viewer) -> bool:
    here = {seat.player for seat in table.seats if seat.device and seat.device == viewer.device_mark}
    return table.status == "waiting" and table.host != viewer.pk and here >= {table.host, viewer.pk}
