"""The last seven days in figures, for the moderator's desk."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Count
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.accounts.models import Player
from games.matches.models import Match
from games.moderation.models import Report


class Day(NamedTuple):
    day: date
    matches: int
    percent_of_the_busiest: int


class Week(NamedTuple):
    days: list[Day]
    new_players: int
    reports: int


def last_week() -> Week:
    days = [timezone.localdate() - timedelta(back) for back in range(6, -1, -1)]
    since = timezone.make_aware(datetime.combine(days[0], time.min))
    dealt = Match.objects.filter(created_at__gte=since, started_at__isnull=False)
    counts = dict(dealt.annotate(day=TruncDate("created_at")).values_list("day").annotate(Count("pk")))
    most = max(counts.values(), default=1)
    return Week(
        [Day(day, counts.get(day, 0), 100 * counts.get(day, 0) // most) for day in days],
        Player.objects.filter(date_joined__gte=since).count(),
        Report.objects.filter(created_at__gte=since).count(),
    )
