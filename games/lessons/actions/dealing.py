"""Dealing a lesson's children to tables, and seating those who missed the deal."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player, avoided_by
from games.events import organiser_controls
from games.lessons import seating_plan
from games.lessons.actions import attendance, lessons
from games.lessons.actions.attendance import Attendee
from games.lessons.models import Attendance, Lesson
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches import models
from games.matches.actions import dealt_tables, setup
from games.matches.domain import seating
from games.matches.domain.table import MOST_AT_A_DEVICE, Moment, Options, Seat, Table
from games.matches.runtime import live_tables
from games.matches.storage import repository

FEWEST_FOR_A_RACE = 3


def deal(lesson: Lesson, *, round_seen: int) -> None:
    """Finishes the open tables, then deals everyone present in one transaction. A double tap deals once."""
    with organiser_controls.locked(lesson):
        if lesson.round != round_seen or lesson.ended_at or lesson.running_tournament:
            return
        setup.require_open_for_matches()
        register = held_register(lesson)
        if not any(each.is_present for each in register):
            raise Refusal("illegal", _("No children are here yet."))
        lessons.finish_tables(lesson)
        if lesson.ends_at and lesson.ends_at <= timezone.now():
            lesson.ends_at = None
        seat_everyone(lesson, register)
        lesson.round, lesson.tournament = lesson.round + 1, None
        lesson.is_in_play, lesson.learning_since = True, None
        lesson.save()


def seat_everyone(lesson: Lesson, attendees: Sequence[Attendee]) -> None:
    """At new tables, with those whom they have met least. Call it with the lesson locked."""
    earlier: dict[str, set[int]] = defaultdict(set)
    for match, child in models.Seat.objects.filter(match__event=lesson.pk).values_list("match", "player"):
        earlier[match] |= {child} - {None}
    here = _in_order_of_claim([each for each in attendees if each.is_present], earlier.values())
    present = {each.attendance.child_id: each for each in here}
    on_devices = {child_id: each.device for child_id, each in present.items()}
    chance = secrets.SystemRandom()
    plan = seating_plan.into_tables(
        list(present), lesson.table_size, avoided_by(list(present)), chance, on_devices, earlier.values()
    )
    in_any_order = (chance.sample(table, len(table)) for table in plan)
    tables = _new_tables(lesson, [[present[child] for child in table] for table in in_any_order])
    seated_at = {child: table.id for table in tables for child in table.people}
    attendances = [each.attendance for each in attendees]
    for each in attendances:
        each.match_id = seated_at.get(each.child_id)
    Attendance.objects.bulk_update(attendances, ["match"])
    publish(*(topic("assignment", each.child_id) for each in attendances))


def seat_latecomer(lesson: Lesson, child_id: int) -> None:
    """In a bot's place, or if there is none, at a new table with bots whose places others can take."""
    with organiser_controls.locked(lesson):
        late = next((each for each in held_register(lesson) if each.attendance.child_id == child_id), None)
        if (
            late is None
            or not late.attendance.is_let_in
            or late.attendance.child.is_barred
            or lesson.ended_at
        ):
            return
        found = late.attendance
        seat = found.child.seats.filter(is_open=True, match__event=lesson.pk).first()
        found.match_id = seat.match_id if seat else _find_a_seat(lesson, late)
        found.save(update_fields=["match"])
        publish(topic("assignment", child_id))


def held_register(lesson: Lesson) -> list[Attendee]:
    """None of them can be deleted until the deal is stored."""
    Player.objects.keep_from_deletion(lesson.attendances.values_list("child", flat=True))
    return attendance.register(lesson)


def _in_order_of_claim(present: list[Attendee], earlier: Iterable[set[int]]) -> list[Attendee]:
    """Where a tablet's children cannot all sit together, whoever has been dealt in least goes first."""
    dealt_in = Counter(child for table in earlier for child in table)

    def claim(each: Attendee) -> tuple[bool, int, bool]:
        # A tablet on the waiting page moves only if its current player is dealt in.
        is_waiting = each.has_the_device and each.attendance.match_id is None
        return not is_waiting, dealt_in[each.attendance.child_id], each.has_the_device

    return sorted(present, key=claim)


def _find_a_seat(lesson: Lesson, late: Attendee) -> str:
    child, seat = late.attendance.child, _seat_for(late)

    def take_over(table: Table, moment: Moment) -> Table:
        return seating.replace_a_bot(table, seat)

    with_bots = lesson.matches.filter(status="playing", seats__bot__isnull=False)
    found = with_bots.exclude(seats__player__in=child.avoided()).order_by("version").distinct()
    seats = models.Seat.objects.filter(match__event=lesson.pk, is_open=True).exclude(device="")
    if shared := list(seats.filter(device=seat.device).values_list("match", flat=True)):
        found = found.filter(pk__in=shared if len(shared) < MOST_AT_A_DEVICE else [])
    for match in found:
        if child.pk in live_tables.commit(match.id, take_over).people:
            return match.id
    if shared:
        raise Refusal("full", _("Their tablet's table has no room. They join it at the next deal."))
    setup.require_open_for_matches()
    return _new_tables(lesson, [[late]])[0].id


def _new_tables(lesson: Lesson, plan: Sequence[Sequence[Attendee]]) -> list[Table]:
    return dealt_tables.deal(
        [list(map(_seat_for, table)) for table in plan],
        Options(
            capacity=lesson.table_size, rules=lesson.rules, live_turn_seconds=lesson.turn_seconds or None
        ),
        min(FEWEST_FOR_A_RACE, lesson.table_size),
        group=lesson.group_id,
        event=lesson.pk,
        ends_at=lesson.table_ends_at,
        policy=lesson.policy,
        held_by=lesson.pk,
        paused_at=lesson.paused_at,
        paused_by_organiser=lesson.paused_at is not None,
    )


def _seat_for(attendee: Attendee) -> Seat:
    return repository.seat_for(attendee.attendance.child, attendee.device)
