"""Which children are in a lesson: coming in, being let in, being there, and going."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.accounts import player_rows
from games.accounts.actions import devices
from games.accounts.models import Login, Player, by_shown_name
from games.events.assignments import latest_login
from games.lessons.actions import lessons
from games.lessons.models import Attendance, Lesson
from games.lib import database
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.runtime import live_tables
from games.tournaments.actions import entries

# Many can tap at once, and End lesson waits for them all, so that it logs every one of them out.
_HOLD_OPEN = """
    SELECT ARRAY(
        SELECT child_id FROM lessons_attendance WHERE lesson_id = lesson.id AND browser = %(browser)s
    ) FROM lessons_lesson lesson WHERE id = %(lesson)s AND ended_at IS NULL FOR SHARE
"""
# A child who comes back goes to the seat that they had. The empty update gives back a row that was there.
_ATTEND = f"""
    WITH attendance AS (
        INSERT INTO lessons_attendance AS old (lesson_id, child_id, browser, device_id, is_let_in, match_id)
        SELECT %(lesson)s, id, %(browser)s, nullif(%(device)s, ''), %(is_let_in)s, (
            SELECT match_id FROM matches_seat JOIN matches_match match ON match.id = match_id
            WHERE player_id = child.id AND is_open AND event = %(lesson)s::bigint LIMIT 1
        )
        FROM accounts_player child WHERE id = %(child)s AND managed_by_id = %(group)s AND is_active
        ON CONFLICT (lesson_id, child_id) DO UPDATE SET browser = old.browser
        RETURNING child_id, browser, is_let_in
    ) SELECT browser, is_let_in, {player_rows.COLUMNS}
    FROM attendance JOIN accounts_player player ON player.id = child_id
"""
_HAS_NOTHING_TO_JOIN = """
    SELECT tournament_id IS NULL AND EXISTS (
        SELECT FROM lessons_attendance WHERE lesson_id = lesson.id AND child_id = %(child)s AND is_let_in
    ) FROM lessons_lesson lesson WHERE group_id = %(group)s AND ended_at IS NULL
"""


class Claim(NamedTuple):
    is_let_in: bool
    child: Player


class Attendee(NamedTuple):
    attendance: Attendance
    is_present: bool  # They are there to be dealt in.
    device: str
    has_the_device: bool  # They are its current player.


def unclaimed(lesson: Lesson, browser: str) -> QuerySet[Player]:
    """A name that this browser tapped, and got no answer for, is still there for it."""
    claimed = lesson.attendances.exclude(browser=browser).values("child")
    children = Player.objects.filter(managed_by=lesson.group_id, is_active=True).exclude(pk__in=claimed)
    return children.only("name", "name_in_group", "avatar").order_by(by_shown_name())


def claim(lesson: Lesson, child_id: int, browser: str, *, device: str, is_trusted: bool) -> Claim:
    """A name can be tapped once, until the adult frees it. Of two taps with no answer, the later stands.

    Unless the tap `is_trusted`, the adult must let the child in. `device` is set if others are on it.
    """
    if not (held := database.query(_HOLD_OPEN, {"lesson": lesson.pk, "browser": browser})):
        raise lessons.code_too_old()
    for earlier in set(held[0][0]) - {child_id}:
        release(lesson, earlier)
    if claimed := _attend(lesson, child_id, browser=browser, device=device, is_let_in=is_trusted):
        return claimed
    raise Refusal("name_taken", _("Someone has tapped that name already. Ask your teacher."))


def claimed_by(browser: str) -> Attendance | None:
    """The name that this browser has tapped, until its login arrives."""
    tapped = Attendance.objects.filter(browser=browser, lesson__ended_at=None)
    return tapped.select_related("child").order_by("-pk").first()


@transaction.atomic
def let_in(lesson: Lesson, child_id: int) -> None:
    for asked in lesson.attendances.filter(child=child_id, is_let_in=False).select_related("child"):
        lesson.attendances.filter(pk=asked.pk).update(is_let_in=True)
        if asked.device_id:
            devices.arrive_at(asked.device_id, asked.child)
        if lesson.tournament:
            entries.enter_from_lesson(lesson.tournament, [child_id])
    publish(topic("entry", child_id), topic("group", lesson.group_id))


@transaction.atomic
def turn_away(lesson: Lesson, child_id: int) -> None:
    """Does nothing to a child who has come in since the board was drawn."""
    lesson.attendances.filter(child=child_id, is_let_in=False).delete()
    publish(topic("entry", child_id), topic("group", lesson.group_id))


@transaction.atomic
def release(lesson: Lesson, child_id: int) -> None:
    """Frees a name, so that it can be tapped again."""
    for attendance in lesson.attendances.filter(child=child_id):
        attendance.delete()
        if attendance.is_let_in:
            devices.log_out_everywhere(attendance.child)
        if lesson.tournament:
            entries.forget_if_unplayed(lesson.tournament, child_id)
    publish(topic("entry", child_id), topic("group", lesson.group_id))


def leave_the_lesson(group: int, player: int) -> None:
    if lesson := lessons.running(group):
        release(lesson, player)


def register(lesson: Lesson) -> list[Attendee]:
    """Everyone who has come in or asked to, by name."""
    present = live_tables.players_at(topic("group", lesson.group_id))
    rows = list(
        lesson.attendances.select_related("child")
        .annotate(at=latest_login("child", "device"), session=latest_login("child", "session"))
        .order_by(by_shown_name("child__"))
    )
    # A device follows its current player, who may be someone from outside the lesson.
    held = {each.at for each in rows if each.is_let_in and each.session}
    awake = held & {each.at for each in rows if each.child_id in present}
    found = []
    for each in rows:
        is_there = each.is_let_in and each.at in awake
        found.append(Attendee(each, is_there and not each.child.is_barred, each.at or "", bool(each.session)))
    return found


def _attend(
    lesson: Lesson, child_id: int, *, browser: str = "", device: str = "", is_let_in: bool = True
) -> Claim | None:
    """None if the class has no such child, or if another browser has tapped their name."""
    which = {"lesson": lesson.pk, "group": lesson.group_id, "child": child_id}
    rows = database.query(_ATTEND, which | {"browser": browser, "device": device, "is_let_in": is_let_in})
    if not rows or (browser and rows[0][0] != browser):
        return None
    claimed = Claim(rows[0][1], player_rows.read(rows[0][2:]))
    if claimed.is_let_in and lesson.tournament:
        entries.enter_from_lesson(lesson.tournament, [child_id])
    publish(topic("group", lesson.group_id))
    return claimed


def join_the_running_lesson(player: Player) -> None:
    """A login card proves who the child is: they need no letting in, and anyone who asked is refused."""
    group = player.managed_by_id
    rows = database.query(_HAS_NOTHING_TO_JOIN, {"group": group, "child": player.pk}) if group else []
    if rows == [(True,)]:
        publish(topic("group", group))  # The board shows which device they are at.
    elif rows and (lesson := lessons.running(group)):
        if lesson.attendances.filter(child=player, is_let_in=False).exists():
            turn_away(lesson, player.pk)
        _attend(lesson, player.pk)


def free_the_names(players: Sequence[Player]) -> None:
    """Otherwise a child who logs out could not come back in. They may still be in it at another device."""
    elsewhere = Login.objects.filter(
        player=OuterRef("child"), logged_out_at=None, switched_to_at__gte=OuterRef("lesson__began_at")
    )
    children = [each for each in players if each.is_child]
    gone = Attendance.objects.filter(~Exists(elsewhere), child__in=children, lesson__ended_at=None)
    if children and gone.delete()[0]:
        publish(*{topic("group", each.managed_by_id) for each in children if each.managed_by_id})
