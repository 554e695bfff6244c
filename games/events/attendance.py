"""Which children are in a lesson: coming in, being let in, being there, and going."""

from typing import Any, NamedTuple

from asgiref.sync import async_to_sync
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.accounts import devices, sessions
from games.accounts.models import Player, Session, by_shown_name
from games.events import lessons
from games.events.models import Attendance, Lesson
from games.lib import database
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.runtime.coordinator import coordinator

PRESENT_SECONDS = 70  # After a page, for a browser that runs no scripts and so opens no socket.
WAITING_PAGE = "/lesson/"
_WHEREABOUTS = """
    SELECT child_id, lesson.group_id, match.id,
        match.status = 'playing' AND not_arrived @> to_jsonb(child_id),
        ARRAY(
            SELECT other.child_id
            FROM matches_attendance other JOIN accounts_session ON player_id = other.child_id
            WHERE other.lesson_id = lesson.id AND other.is_let_in AND other.child_id <> %(child)s
                AND device = nullif(%(device)s, '')
        )
    FROM matches_attendance JOIN matches_lesson lesson ON lesson.id = lesson_id
        LEFT JOIN matches_match match ON match.id = match_id
    WHERE child_id = %(child)s AND is_let_in AND lesson.ended_at IS NULL
"""


class Whereabouts(NamedTuple):
    child_id: int
    group_id: int
    match_id: str | None
    is_awaited: bool | None  # They have not been to that table yet.
    companions: list[int]  # The other children of the lesson who are at this device.

    @property
    def place(self) -> str:
        """The page that the lesson wants them on."""
        return f"/matches/{self.match_id}/" if self.match_id else WAITING_PAGE


def unclaimed(lesson: Lesson, browser: str) -> QuerySet[Player]:
    """A name that this browser tapped, and got no answer for, is still there for it."""
    claimed = lesson.attendances.exclude(browser=browser).values("child")
    return lesson.group.children.filter(is_active=True).exclude(pk__in=claimed).order_by(by_shown_name())


def claim(lesson: Lesson, child_id: int, browser: str, *, is_logged_in: bool) -> Attendance:
    """A name can be tapped once, until the adult frees it. Of two taps with no answer, the later stands.

    After the first deal nobody is watching the names come in, so the adult must let each one in.
    """
    for earlier in lesson.attendances.filter(browser=browser).exclude(child=child_id):
        release(lesson, earlier.child_id)
    if child := unclaimed(lesson, browser).filter(pk=child_id).first():
        attendance = _attend(lesson, child, browser=browser, is_let_in=is_logged_in or not lesson.round)
        if attendance.browser == browser:
            return attendance
    raise Refusal("name_taken", _("Someone has tapped that name already. Ask your teacher."))


def claimed_by(browser: str) -> Attendance | None:
    """The name that this browser has tapped, until its login arrives."""
    tapped = Attendance.objects.filter(browser=browser, lesson__ended_at=None)
    return tapped.select_related("child").order_by("-pk").first()


@transaction.atomic
def let_in(lesson: Lesson, child_id: int) -> None:
    lesson.attendances.filter(child=child_id).update(is_let_in=True)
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
            sessions.log_out_everywhere(attendance.child)
    publish(topic("entry", child_id), topic("group", lesson.group_id))


def check_in(player: Player) -> Whereabouts | None:
    """For a child in a lesson. Asking keeps them among those present."""
    for row in (
        database.query(_WHEREABOUTS, {"child": player.pk, "device": player.device}) if player.is_child else ()
    ):
        found = Whereabouts(*row)
        async_to_sync(_note_present)(found)
        return found
    return None


async def place_of(child_id: int) -> str:
    """With no lesson that is the waiting page too, which sends them home."""
    rows = await coordinator().pool.query(_WHEREABOUTS, {"child": child_id, "device": ""})
    return Whereabouts(*rows[0]).place if rows else WAITING_PAGE


def register(lesson: Lesson) -> list[tuple[Attendance, bool]]:
    """Everyone who has come in or asked to, by name, and whether they are there to be dealt in."""
    present = coordinator().players_at(presence_place(lesson.group_id))
    logins = Session.objects.filter(player=OuterRef("child")).order_by("-expire_date")
    rows = list(
        lesson.attendances.select_related("child")
        .annotate(
            device=Subquery(logins.values("device")[:1]), is_parked=Subquery(logins.values("is_parked")[:1])
        )
        .order_by(by_shown_name("child__"))
    )
    # A device follows its current player, who may be someone from outside the lesson.
    in_the_lesson = {each.device for each in rows if each.is_let_in and each.is_parked is False}
    found: list[tuple[Attendance, bool]] = []
    for each in rows:
        each.child.device, each.has_the_device = each.device or "", each.is_parked is False
        is_there = each.is_let_in and each.device in in_the_lesson and each.child_id in present
        found.append((each, is_there and not each.child.is_barred))
    return found


def presence_place(group_id: int) -> str:
    """It is the board's topic too, so the board hears as children come and go."""
    return topic("group", group_id)


async def _note_present(found: Whereabouts) -> None:
    place = presence_place(found.group_id)
    for child in (found.child_id, *found.companions):
        coordinator().presence.saw(place, child, able_to_slap=False, linger=PRESENT_SECONDS)


def _attend(lesson: Lesson, child: Player, **fields: object) -> Attendance:
    """A child who comes back goes to the seat that they had."""
    seat = child.seats.filter(is_open=True, match__event=lesson).first()
    attendance, _is_new = lesson.attendances.get_or_create(
        child=child, defaults={"match_id": seat.match_id if seat else None, **fields}
    )
    publish(topic("group", lesson.group_id))
    return attendance


@receiver([user_logged_in, devices.switched_to])
def _join_the_running_lesson(user: Player, **details: Any) -> None:
    """A login card proves who the child is: they need no letting in, and anyone who asked is refused."""
    if user.is_child and (lesson := lessons.running(user.managed_by_id)):
        if lesson.attendances.filter(child=user, is_let_in=False).exists():
            turn_away(lesson, user.pk)
        _attend(lesson, user)


@receiver([user_logged_out, devices.taken_off])
def _free_the_name(user: Player | None, **details: Any) -> None:
    """Otherwise a child who logs out could not come back in without the adult."""
    if user and user.is_child:
        user.attendances.filter(lesson__ended_at=None).delete()
        publish(topic("group", user.managed_by_id))
