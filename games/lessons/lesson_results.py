"""What was played in a lesson."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player, by_shown_name
from games.events import workbooks
from games.journey.models import FinishedExercise
from games.lessons import term
from games.lessons.models import Lesson
from games.lib import alphabets
from games.matches.domain.table import Table
from games.matches.models import Match, Seat, with_seats
from games.matches.storage import repository
from games.results import achievements
from games.results.praise import praise


class Total(NamedTuple):
    name: str
    avatar: str
    matches: int
    wins: int
    points: float


def matches(lesson: Lesson) -> list[Match]:
    """All that its group began meanwhile: the dealt tables, a tournament's, and the children's own."""
    found = Match.objects.filter(group=lesson.group_id, created_at__gte=lesson.began_at).exclude(
        started_at=None
    )
    found = found.exclude(status="abandoned", version=0)  # It never began.
    if lesson.ended_at:
        found = found.filter(created_at__lte=lesson.ended_at)
    return with_seats(found.order_by("created_at", "id"))


def totals(played: list[Match]) -> list[Total]:
    """By name, so that the list shows nobody as last."""
    seats: dict[int, list[Seat]] = {}
    for match in played:
        for seat in match.seated:
            if seat.player_id and seat.points is not None and not match.void:
                seats.setdefault(seat.player_id, []).append(seat)
    return alphabets.sorted_by(map(_total, seats.values()), lambda each: each.name)


def praise_everyone(lesson: Lesson) -> list[tuple[Player, str]]:
    """Something true about each child who came, by name."""
    during = lesson.began_at, lesson.ended_at or timezone.now()
    seats: dict[int | None, list[tuple[Table, int]]] = defaultdict(list)
    for table in repository.load_tables([match.id for match in matches(lesson)]):
        for number, seat in enumerate(table.seats):
            if table.was_played(number):
                seats[seat.player].append((table, number))
    came = Q(pk__in=lesson.attendances.filter(is_let_in=True).values("child")) | Q(pk__in=set(seats) - {None})
    learnt = FinishedExercise.objects.filter(
        player=OuterRef("pk"), exercise="learn", finished_at__range=during
    )
    children = Player.objects.filter(came, managed_by=lesson.group_id).annotate(
        solved=Count("solved_puzzles__puzzle", filter=Q(solved_puzzles__solved_at__range=during)),
        has_learnt=Exists(learnt),
    )
    return [
        (each, _praise(achievements.best(seats[each.pk]), each.solved, has_learnt=each.has_learnt))
        for each in children.order_by(by_shown_name())
    ]


def _praise(best: achievements.Achievement | None, solved: int, *, has_learnt: bool) -> str:
    if best is None and solved:
        words = ngettext("For solving %(count)d puzzle.", "For solving %(count)d puzzles.", solved)
        return words % {"count": solved}
    return _("For learning every card.") if best is None and has_learnt else praise(best)


def _total(seats: list[Seat]) -> Total:
    wins = sum(seat.result == "won" for seat in seats)
    points = sum(seat.points or 0 for seat in seats)
    return Total(seats[0].name, seats[0].avatar, len(seats), wins, points)


def workbook(lesson: Lesson) -> HttpResponse:
    played = matches(lesson)
    rows: list[workbooks.Row] = [[_("Name"), _("Matches"), _("Wins"), _("Points")]]
    rows += [[each.name, each.matches, each.wins, round(each.points, 1)] for each in totals(played)]
    day = timezone.localdate(lesson.began_at)
    so_far = term.of_a_group(lesson.group, lesson.group.term_of(day), until=lesson.began_at)
    sheets = {_("Players"): rows, _("Tables"): workbooks.seats(played), _("The term"): term.sheet(so_far)}
    return workbooks.download(f"lesson-{day}", sheets)
