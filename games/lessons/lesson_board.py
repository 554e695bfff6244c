"""What the adult sees of a lesson: its tables, and who needs them."""

from typing import NamedTuple

from games.accounts.models import Player
from games.events import board_tables
from games.lessons.actions import attendance
from games.lessons.models import Lesson


class Board(NamedTuple):
    room: board_tables.Room
    children: list[tuple[Player, bool]]  # With whether they are present.
    present: int
    asking: list[Player]
    waiting: list[tuple[Player, bool]]  # Those with no seat at a table of this deal.


def board(lesson: Lesson) -> Board:
    register = [(each.attendance, each.is_present) for each in attendance.register(lesson)]
    dealt = {each.match_id for each, _is_present in register if each.match_id}
    room = board_tables.room(lesson, dealt, lesson.code_expires_at)
    children = [(each.child, is_present) for each, is_present in register if each.is_let_in]
    seated = {(player, table.id) for table, _rows in room.tables for player in table.people}
    dealt_in = {each.child_id for each, _is_present in register if (each.child_id, each.match_id) in seated}
    return Board(
        room=room,
        children=children,
        present=sum(is_present for _child, is_present in children),
        asking=[each.child for each, _is_present in register if not each.is_let_in],
        waiting=[each for each in children if lesson.round and each[0].pk not in dealt_in],
    )
