"""A lesson: children come in by a class code, and an adult deals them into tables and calls time."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import sessions
from games.accounts.groups.models import Group
from games.accounts.models import Player
from games.engine.house_rules import PRESETS
from games.events.models import Attendance, Event, Lesson
from games.events.organiser_controls import finish
from games.lib.refusals import Refusal
from games.matches.domain import codes, play, seating
from games.matches.domain.table import Moment, Options, Seat, Table
from games.matches.models import Match
from games.matches.runtime.coordinator import coordinator
from games.matches.services import setup

CODE_LASTS = timedelta(minutes=10)
PRESENT_FOR = timedelta(seconds=70)  # A tab in the background may ask only once a minute.
FORGOTTEN_AFTER = timedelta(hours=3)


def running(group: Group | int | None) -> Lesson | None:
    return Lesson.objects.filter(group=group, ended_at=None).first()


def begin(group: Group) -> None:
    """If a lesson is running already, it gets a fresh code."""
    code = next(code for code in iter(codes.new_code, None) if not Match.objects.filter(code=code).exists())
    fresh = {"code": code, "code_expires_at": timezone.now() + CODE_LASTS}
    Lesson.objects.update_or_create(group=group, ended_at=None, defaults=fresh)


def with_code(typed: str) -> Lesson | None:
    return Lesson.objects.filter(
        code=codes.read_code(typed), code_expires_at__gt=timezone.now(), ended_at=None
    ).first()


def unclaimed(lesson: Lesson, browser: str) -> QuerySet[Player]:
    """A name that this browser tapped, and got no answer for, is still there for it."""
    claimed = lesson.attendances.exclude(browser=browser).values("child")
    return lesson.group.children.filter(is_active=True).exclude(pk__in=claimed).order_by("name_key")


def claim(lesson: Lesson, child_id: int, browser: str) -> Player:
    """A name can be tapped once, until the adult frees it. Of two taps with no answer, the later stands."""
    for attendance in lesson.attendances.filter(browser=browser).exclude(child=child_id):
        release(lesson, attendance.child_id)
    if child := unclaimed(lesson, browser).filter(pk=child_id).first():
        left_behind = lesson.matches.filter(seats__player=child, ended_at=None).first()
        attendance, _is_new = lesson.attendances.get_or_create(
            child=child, defaults={"browser": browser, "match": left_behind}
        )
        if attendance.browser == browser:
            return child
    raise Refusal("name_taken", _("Someone has tapped that name already. Ask your teacher."))


def release(lesson: Lesson, child_id: int) -> None:
    for attendance in lesson.attendances.filter(child=child_id):
        sessions.log_out_everywhere(attendance.child)
        attendance.delete()


@receiver(user_logged_out)
def _free_the_name(user: Player | None, **details: Any) -> None:
    """Otherwise a child who logs out could not come back in without the adult."""
    if user and user.is_child:
        user.attendances.filter(lesson__ended_at=None).delete()


def attendance_of(child: Player) -> Attendance | None:
    """Asking keeps the child among those present."""
    attending = child.attendances.filter(lesson__ended_at=None)
    return attending.first() if child.is_child and attending.update(seen_at=timezone.now()) else None


@transaction.atomic
def deal(lesson: Lesson, *, round_seen: int) -> None:
    """Calls time on the tables that are open, and deals everyone present afresh. A double tap deals once."""
    if not Lesson.objects.select_for_update(no_key=True).filter(
        pk=lesson.pk, round=round_seen, ended_at=None
    ):
        return
    Event.objects.filter(pk=lesson.pk).update(round=round_seen + 1)
    setup.require_open_for_matches()
    present = lesson.attendances.filter(seen_at__gt=timezone.now() - PRESENT_FOR).select_related("child")
    children = [attendance.child for attendance in present if not attendance.child.is_barred]
    if not children:
        raise Refusal("illegal", _("No children are here yet."))
    finish(lesson)
    if lesson.ends_at and lesson.ends_at <= timezone.now():
        lesson.ends_at = None
        lesson.save(update_fields=["ends_at"])
    for seated in into_tables(children):
        match_id = codes.new_id()
        async_to_sync(coordinator().create)(match_id, partial(_dealt_table, match_id, lesson, seated))
        lesson.attendances.filter(child__in=seated).update(match=match_id)


def into_tables(children: Sequence[Player]) -> list[list[Player]]:
    """Threes and fours, at random, and never a blocked pair."""
    tables: list[list[Player]] = [[] for _table in range(-(-len(children) // 4))]
    avoided = {child.pk: child.avoided() for child in children}
    shuffled = secrets.SystemRandom().sample(children, len(children))
    for child in sorted(shuffled, key=lambda each: -len(avoided[each.pk])):
        options = [
            each
            for each in tables
            if len(each) < 4 and not any(other.pk in avoided[child.pk] for other in each)
        ]
        if options:
            min(options, key=len).append(child)
        else:
            tables.append([child])
    return tables


@transaction.atomic
def end(lesson: Lesson) -> None:
    """Also closes the tables that the children opened for themselves meanwhile."""
    Lesson.objects.filter(pk=lesson.pk).update(ended_at=timezone.now())  # First: it waits for any deal.
    for attendance in lesson.attendances.select_related("child"):
        sessions.log_out_everywhere(attendance.child)
    own = Q(created_at__gte=lesson.began_at, seats__player__attendances__lesson=lesson)
    for match_id in set(
        Match.objects.filter(Q(event=lesson) | own, ended_at=None).values_list("id", flat=True)
    ):
        async_to_sync(coordinator().commit)(match_id, _close)


def end_forgotten() -> None:
    for lesson in Lesson.objects.filter(ended_at=None, began_at__lt=timezone.now() - FORGOTTEN_AFTER):
        end(lesson)


def _close(table: Table, moment: Moment) -> Table:
    return seating.abandon(table, moment) if table.status == "waiting" else play.call_time(table, moment)


def _dealt_table(match_id: str, lesson: Lesson, children: list[Player], moment: Moment) -> Table:
    first, *others = (Seat(child.pk, child.name, child.avatar) for child in children)
    table = seating.open_table(match_id, first, Options(rules=PRESETS["quick"]), [], moment)
    for seat in others:
        table = seating.join(table, seat)
    while len(table.seats) < 3:
        table = seating.add_bot(table, "easy", moment)
    return seating.start(
        table.replace(group=lesson.group_id, event=lesson.pk, ends_at=lesson.ends_at), moment
    )
