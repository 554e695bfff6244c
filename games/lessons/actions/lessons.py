"""A lesson's beginning and end, and its class code."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.accounts.actions import devices
from games.accounts.models import Player
from games.events import join_codes, organiser_controls
from games.groups.access import require_not_archived
from games.groups.models import Group
from games.lessons.models import Lesson
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.domain import codes
from games.matches.domain.attendance import paused_by_organiser
from games.tournaments.actions import entries, rounds
from games.tournaments.models import Tournament

_CHOICES = "rules", "table_size", "chosen_turn_seconds", "offers_hints", "deals_again"
CODE_LASTS = timedelta(minutes=10)
CELEBRATED_FOR = timedelta(minutes=10)
FORGOTTEN_AFTER = timedelta(hours=1)  # In which nobody played.


def running(group: Group | int | None) -> Lesson | None:
    return Lesson.objects.filter(group=group, ended_at=None).first()


def just_ended(group: Group) -> Lesson | None:
    return group.lessons.filter(ended_at__gt=timezone.now() - CELEBRATED_FOR).order_by("ended_at").last()


@transaction.atomic
def begin(group: Group, *, keeps_code: bool = False) -> None:
    """It starts with its adults' last choices. If one is running already, it gets a fresh code."""
    require_not_archived(group)
    fresh = {"code": join_codes.unused(), "code_expires_at": timezone.now() + CODE_LASTS}
    last = group.lessons.order_by("-began_at").first()
    if keeps_code and last and not last.ended_at and last.valid_code:
        fresh["code"] = last.code  # Children may be typing it.
    own = group.lessons.filter(has_a_substitutes_choices=False).order_by("-began_at")
    as_before = own.values(*_CHOICES).first() or {}
    # A group has one live event, so a tournament whose tables are playing becomes this lesson's.
    playing = {"tournament": rounds.playing_in(group.pk).first()}
    Lesson.objects.update_or_create(
        group=group, ended_at=None, defaults=fresh, create_defaults={**as_before, **playing, **fresh}
    )
    publish(topic("group", group.pk))


def bring_class_in(tournament: Tournament) -> None:
    """A class comes into its live tournament as into any lesson, and everyone who is there is entered."""
    if (group := tournament.group) is None or not tournament.is_live or tournament.ended_at:
        return
    begin(group, keeps_code=True)
    lesson = group.lessons.get(ended_at=None)
    with organiser_controls.locked(lesson):
        if lesson.tournament != tournament:
            finish_tables(lesson)
        lesson.tournament, lesson.learning_since = tournament, None
        lesson.save()
        tournament.entries.exclude(match__status="playing").update(match=None, must_hand_over=False)
        children = list(lesson.attendances.filter(is_let_in=True).values_list("child", flat=True))
        entries.enter_from_lesson(tournament, children)
        publish(tournament.board_topic, *(topic("assignment", child) for child in children))


def set_options(
    lesson: Lesson, rules: engine.Rules, choices: Mapping[str, int], *, has_a_substitutes_choices: bool
) -> None:
    """They hold from the next deal on. A clock that is left as it came is not a choice for later lessons."""
    with organiser_controls.locked(lesson):
        if (seconds := choices.get("turn_seconds", lesson.turn_seconds)) != lesson.turn_seconds:
            lesson.chosen_turn_seconds = seconds
        lesson.has_a_substitutes_choices = has_a_substitutes_choices
        lesson.rules, lesson.table_size = rules, choices["table_size"]
        lesson.offers_hints = bool(choices.get("offers_hints", lesson.offers_hints))
        lesson.deals_again = bool(choices.get("deals_again", lesson.deals_again))
        lesson.save()


def learn_first(lesson: Lesson) -> None:
    """Sends everyone through the guided game, those who come in later too, until the next deal."""
    with organiser_controls.locked(lesson):
        if lesson.learning_since or lesson.ended_at:
            return
        finish_tables(lesson)
        lesson.learning_since, lesson.tournament = timezone.now(), None
        lesson.save()
        lesson.attendances.update(match=None)
        publish(*(topic("assignment", each) for each in lesson.attendances.values_list("child", flat=True)))


def is_playing(group: Group) -> bool:
    lesson = running(group)
    return any(each.open_matches().exists() for each in (lesson, lesson and lesson.tournament) if each)


def finish_tables(lesson: Lesson) -> None:
    """Also finishes its tournament's open tables. The tournament can go on in another lesson."""
    Lesson.objects.filter(pk=lesson.pk).update(is_in_play=False)
    organiser_controls.finish(lesson)
    if lesson.tournament:
        rounds.finish_tables(lesson.tournament)


def with_code(typed: str) -> Lesson | None:
    return Lesson.objects.filter(
        code=codes.read_code(typed), code_expires_at__gt=timezone.now(), ended_at=None
    ).first()


def code_too_old() -> Refusal:
    return Refusal("not_found", _("That class code is too old. Ask your teacher for a new one."))


def end(lesson: Lesson) -> None:
    with organiser_controls.locked(lesson):
        if lesson.ended_at:
            return
        finish_tables(lesson)
        lesson.ended_at = timezone.now()
        lesson.save()
        attendances = list(lesson.attendances.all())
        devices.log_out_everywhere(*lesson.took_part())
        lesson.attendances.filter(is_let_in=False).delete()
        publish(topic("group", lesson.group_id), *(topic("entry", each.child_id) for each in attendances))


def end_any(group: Group) -> None:
    if lesson := running(group):
        end(lesson)


def end_forgotten() -> None:
    since = timezone.now() - FORGOTTEN_AFTER
    for lesson in Lesson.objects.filter(
        ended_at=None, began_at__lt=since, code_expires_at__lt=since + CODE_LASTS
    ):
        children = lesson.took_part()
        if not (
            children.filter(seats__match__touched_at__gt=since).exists()
            or children.filter(solved_puzzles__solved_at__gt=since).exists()
        ):
            end(lesson)


def refuse_during_a_pause(player: Player) -> None:
    is_paused = Q(lesson__paused_at__isnull=False) | Q(lesson__tournament__paused_at__isnull=False)
    paused = player.attendances.filter(is_paused, is_let_in=True, lesson__ended_at=None)
    if player.is_child and paused.exists():
        raise paused_by_organiser()
