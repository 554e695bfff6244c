"""What was played in a lesson."""

from typing import NamedTuple

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.events import workbooks
from games.lessons.models import Lesson
from games.lib import alphabets
from games.matches.models import Match, Seat, with_seats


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


def _total(seats: list[Seat]) -> Total:
    wins = sum(seat.result == "won" for seat in seats)
    points = sum(seat.points or 0 for seat in seats)
    return Total(seats[0].name, seats[0].avatar, len(seats), wins, points)


def workbook(lesson: Lesson) -> HttpResponse:
    played = matches(lesson)
    rows: list[workbooks.Row] = [[_("Name"), _("Matches"), _("Wins"), _("Points")]]
    rows += [[each.name, each.matches, each.wins, round(each.points, 1)] for each in totals(played)]
    return workbooks.download(f"lesson-{timezone.localdate(lesson.began_at)}", rows, played)
