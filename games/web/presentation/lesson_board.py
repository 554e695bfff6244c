"""What the adult sees of a lesson: its tables, and who needs them."""

import math
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from asgiref.sync import async_to_sync
from django.utils import timezone

from games.accounts.models import Player
from games.events import attendance
from games.events.models import Lesson
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator

STUCK_AFTER = timedelta(seconds=15)  # Half of a turn's time, so that help can come before a bot does.
MINUTE = timedelta(minutes=1)

State = Literal["winner", "bot", "away", "stuck", "turn", ""]


class Row(NamedTuple):
    name: str
    avatar: str
    cards: int
    state: State


class TableOnBoard(NamedTuple):
    id: str
    rows: list[Row]
    is_over: bool
    is_their_own: bool


class Board(NamedTuple):
    tables: list[TableOnBoard]
    children: list[tuple[Player, bool]]  # With whether they are present.
    present: int
    asking: list[Player]
    waiting: list[tuple[Player, bool]]  # Those with no seat at a table of this deal.
    is_playing: bool
    is_paused: bool
    minutes_left: int | None
    expires_in: int | None  # The seconds until time alone changes it.


def board(lesson: Lesson) -> Board:
    now, register = timezone.now(), attendance.register(lesson)
    ids = {each.match_id for each, _is_present in register if each.match_id}
    found = async_to_sync(_load)(ids.union(lesson.open_matches().values_list("id", flat=True)))
    found.sort(key=lambda each: (each[0].created_at, each[0].id))
    tables = [table for table, _present in found]
    children = [(each.child, is_present) for each, is_present in register if each.is_let_in]
    seated = {(player, table.id) for table in tables for player in table.people}
    dealt_in = {each.child_id for each, _is_present in register if (each.child_id, each.match_id) in seated}
    return Board(
        tables=[_on_board(table, present, now) for table, present in found],
        children=children,
        present=sum(is_present for _child, is_present in children),
        asking=[each.child for each, _is_present in register if not each.is_let_in],
        waiting=[each for each in children if lesson.round and each[0].pk not in dealt_in],
        is_playing=any(not table.has_ended for table in tables),
        is_paused=bool(lesson.paused_at)
        or any(each.paused_by_organiser and each.paused_at for each in tables),
        minutes_left=math.ceil(left / MINUTE) if (left := lesson.time_left) else None,
        expires_in=_expires_in(lesson, tables, now),
    )


async def _load(ids: set[str]) -> list[tuple[Table, set[int]]]:
    return [(await coordinator().table(each), coordinator().presence.at(each)) for each in ids]


def _on_board(table: Table, present: set[int], now: datetime) -> TableOnBoard:
    rows = [
        Row(
            seat.shown_name,
            seat.avatar,
            len(table.game.hands[number]) if table.game else 0,
            _state(table, number, present, now),
        )
        for number, seat in enumerate(table.seats)
    ]
    return TableOnBoard(table.id, rows, table.has_ended, table.event is None)


def _state(table: Table, number: int, present: set[int], now: datetime) -> State:
    seat = table.seats[number]
    if table.game and table.game.winner == number:
        return "winner"
    if seat.person is None:
        return "bot"
    if table.status != "playing":
        return ""
    if seat.person not in present:
        return "away"
    has_turn = table.state.turn == number
    if seat.covered or (has_turn and (stuck_at := _stuck_at(table)) and stuck_at <= now):
        return "stuck"
    return "turn" if has_turn else ""


def _stuck_at(table: Table) -> datetime | None:
    is_running = table.status == "playing" and table.is_live and not table.is_stopped
    return table.waiting_since + STUCK_AFTER if is_running else None


def _expires_in(lesson: Lesson, tables: list[Table], now: datetime) -> int | None:
    times = [lesson.code_expires_at, *map(_stuck_at, tables)]
    if not lesson.paused_at and (left := lesson.time_left):
        times.append(now + left % MINUTE)
    return min(
        (math.ceil((each - now).total_seconds()) for each in times if each and each > now), default=None
    )
