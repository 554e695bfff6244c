"""What the adult sees of a lesson: its tables, and who needs them."""

from typing import NamedTuple

from games.accounts.models import Player, by_shown_name
from games.events import board_tables
from games.lessons.actions import attendance
from games.lessons.models import Lesson


class Board(NamedTuple):
    room: board_tables.Room
    children: list[tuple[Player, bool]]  # With whether they are present.
    present: int
    missing: list[Player]  # The rest of the class.
    have_learnt: set[int]
    asking: list[Player]
    waiting: list[tuple[Player, bool]]  # Those with no seat at a table of this deal.

    @property
    def class_size(self) -> int:
        return self.present + len(self.missing)


def board(lesson: Lesson) -> Board:
    register = [(each.attendance, each.is_present) for each in attendance.register(lesson)]
    dealt = {each.match_id for each, _is_present in register if each.match_id}
    room = board_tables.room(lesson, dealt, lesson.code_expires_at)
    playing = {player for table, _rows in room.tables if not table.has_ended for player in table.people}
    # A table that has ended goes once any of its children has been dealt again.
    tables = [
        each for each in room.tables if not each.table.has_ended or playing.isdisjoint(each.table.people)
    ]
    room = room._replace(tables=tables)
    children = [(each.child, is_present) for each, is_present in register if each.is_let_in]
    seated = {(player, table.id) for table, _rows in room.tables for player in table.people}
    dealt_in = {each.child_id for each, _is_present in register if (each.child_id, each.match_id) in seated}
    is_dealt = lesson.round and not lesson.learning_since
    here = [child.pk for child, is_present in children if is_present]
    missing = lesson.group.children.filter(is_active=True).exclude(pk__in=here).order_by(by_shown_name())
    return Board(
        room=room,
        children=children,
        present=len(here),
        missing=list(missing.only("name", "name_in_group", "avatar", "managed_by")),
        have_learnt=lesson.have_learnt().intersection(here),
        asking=[each.child for each, _is_present in register if not each.is_let_in],
        waiting=[each for each in children if is_dealt and each[0].pk not in dealt_in],
    )
