"""A table, a lesson and a tournament are all joined by typing a code into the same field."""

from django.db.models import F

from games.events.models import Lesson, Tournament
from games.matches.domain import codes
from games.matches.models import Match


def unused() -> str:
    taken = Match.objects.all(), Lesson.objects.filter(ended_at=None), Tournament.objects.all()
    drawn = iter(codes.new_code, None)
    return next(code for code in drawn if not any(each.filter(code=code).exists() for each in taken))


def open_to_guests(typed: str) -> bool:
    """Whether it is the code of a table or a tournament that a new guest could still join."""
    code = codes.read_code(typed)
    return (
        Match.objects.filter(code=code, status="waiting", group=None).exists()
        or Tournament.objects.filter(code=code, ended_at=None, group=None, round__lt=F("rounds")).exists()
    )
