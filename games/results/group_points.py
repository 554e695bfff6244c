"""A group's points for this week and this term, which unrated matches count for too."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Sum
from django.utils import timezone

from games.accounts.models import Player, by_shown_name
from games.accounts.viewers import Viewer
from games.groups.models import Group
from games.matches.models import Seat

MOST_LEADERS = 10


class Leader(NamedTuple):
    rank: int
    player: Player
    points: int


class Period(NamedTuple):
    since: date
    leaders: list[Leader]
    own_points: int | None
    everyone: list[Leader]  # By name, and only for those who look after the group.


def this_week(group: Group, viewer: Viewer) -> Period:
    today = timezone.localdate()
    return _since(today - timedelta(days=today.weekday()), group, viewer)


def this_term(group: Group, viewer: Viewer) -> Period:
    return _since(group.term_of(timezone.localdate()), group, viewer)


def _since(day: date, group: Group, viewer: Viewer) -> Period:
    """Games alone against bots do not count. Only the better half is listed, so nobody is last."""
    others = Seat.objects.filter(match=OuterRef("match"), bot=None).exclude(number=OuterRef("number"))
    seats = Seat.objects.filter(
        Q(Exists(others)) | Q(match__event__isnull=False),
        player__memberships__group=group,
        match__group=group,
        match__void=False,
        match__ended_at__gte=datetime.combine(day, time.min, timezone.get_current_timezone()),
        points__isnull=False,
    )
    totals = {player: round(total) for player, total in seats.values_list("player").annotate(Sum("points"))}
    scores = sorted(totals.values(), reverse=True)
    shown = [each for each in scores[: min(MOST_LEADERS, (len(scores) + 1) // 2)] if each > scores[-1]]
    players = Player.objects.filter(pk__in=totals).order_by(by_shown_name())
    everyone = [Leader(scores.index(totals[each.pk]) + 1, each, totals[each.pk]) for each in players]
    leaders = sorted((each for each in everyone if each.points in shown), key=lambda each: each.rank)
    return Period(day, leaders, totals.get(viewer.pk), everyone if viewer.manages(group.pk) else [])
