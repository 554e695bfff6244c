"""Takes players out of their unfinished matches, without their asking."""

from functools import partial

from asgiref.sync import async_to_sync
from django.db.models import QuerySet

from games.matches.domain import seating
from games.matches.domain.table import Moment, Table
from games.matches.models import Seat
from games.matches.runtime.coordinator import coordinator


def leave_matches(seats: QuerySet[Seat]) -> None:
    for match_id, player in seats.filter(is_open=True).values_list("match", "player"):
        async_to_sync(coordinator().commit)(match_id, partial(_leave, player))


def _leave(player: int, table: Table, moment: Moment) -> Table:
    return seating.leave(table, player, moment)
