"""An event's tables as its board shows them."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.utils import timezone

from games.events.models import Event
from games.matches.domain.table import Table
from games.matches.runtime import live_tables

STUCK_AFTER = timedelta(seconds=15)  # Half of a turn's time, so that help can come before a bot does.
MINUTE = timedelta(minutes=1)

State = Literal["winner", "bot", "away", "stuck", "turn", ""]


class Row(NamedTuple):
    name: str
    avatar: str
    cards: int
    state: State


class TableOnBoard(NamedTuple):
    table: Table
    rows: list[Row]


class Room(NamedTuple):
    tables: list[TableOnBoard]
    is_playing: bool
    is_paused: bool
    minutes_left: int | None
    expires_in: int | None  # The seconds until time alone changes it.


def room(event: Event, match_ids: Iterable[str], code_expires_at: datetime | None) -> Room:
    """With the event's open tables too."""
    now = timezone.now()
    found = live_tables.load_with_players({*match_ids, *event.open_matches().values_list("id", flat=True)})
    found.sort(key=lambda each: (each[0].created_at, each[0].id))
    tables = [table for table, _present in found]
    return Room(
        tables=[TableOnBoard(table, _rows(table, present, now)) for table, present in found],
        is_playing=any(not table.has_ended for table in tables),
        is_paused=bool(event.paused_at)
        or any(each.paused_by_organiser and each.paused_at for each in tables),
        minutes_left=math.ceil(left / MINUTE) if (left := event.time_left) else None,
        expires_in=_expires_in(event, [code_expires_at, *map(_stuck_at, tables)], now),
    )


def _rows(table: Table, present: set[int], now: datetime) -> list[Row]:
    return [
        Row(
            seat.shown_name,
            seat.avatar,
            len(table.game.hands[number]) if table.game else 0,
            _state(table, number, present, now),
        )
        for number, seat in enumerate(table.seats)
    ]


def _state(table: Table, number: int, present: set[int], now: datetime) -> State:
    seat = table.seats[number]
    if table.own_winner == number:
        return "winner"
    if seat.person is None:
        return "bot"
    if table.status != "playing":
        return ""
    if table.is_live and seat.person not in present:
        return "away"
    has_turn = table.state.turn == number
    if seat.covered or (has_turn and (stuck_at := _stuck_at(table)) and stuck_at <= now):
        return "stuck"
    return "turn" if has_turn else ""


def _stuck_at(table: Table) -> datetime | None:
    is_running = table.status == "playing" and table.is_live and not table.is_stopped
    return table.waiting_since + STUCK_AFTER if is_running else None


def _expires_in(event: Event, times: list[datetime | None], now: datetime) -> int | None:
    if not event.paused_at and (left := event.time_left):
        times.append(now + left % MINUTE)
    return min(
        (math.ceil((each - now).total_seconds()) for each in times if each and each > now), default=None
    )
