"""Takes players out of their unfinished matches, without their asking."""

from functools import partial

from django.db.models import QuerySet

from games.groups.models import Group
from games.matches.domain import seating
from games.matches.domain.table import Moment, Table
from games.matches.models import Seat
from games.matches.runtime import live_tables


def leave_matches(seats: QuerySet[Seat]) -> None:
    for match_id, player in seats.filter(is_open=True).values_list("match", "player"):
        live_tables.commit(match_id, partial(_leave, player))


def leave_the_groups_tables(group: int, player: int) -> None:
    leave_matches(Seat.objects.filter(player=player, match__group=group).exclude(player__managed_by=group))


def close_the_groups_tables(group: Group) -> None:
    leave_matches(Seat.objects.filter(match__group=group))


def _leave(player: int, table: Table, moment: Moment) -> Table:
    return seating.leave(table, player, moment)
