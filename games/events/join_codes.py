"""A table, a lesson and a tournament are all joined by typing a code into the same field."""

from games.events.models import Lesson, Tournament
from games.matches.domain import codes
from games.matches.models import Match


def unused() -> str:
    taken = Match.objects.all(), Lesson.objects.filter(ended_at=None), Tournament.objects.all()
    drawn = iter(codes.new_code, None)
    return next(code for code in drawn if not any(each.filter(code=code).exists() for each in taken))
