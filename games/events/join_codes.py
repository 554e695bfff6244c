"""A table, a lesson and a tournament are all joined by typing a code into the same field."""

from games.events.models import kinds
from games.matches.domain import codes
from games.matches.models import Match


def unused() -> str:
    taken = Match.objects.all(), *(kind.objects.all() for kind in kinds())
    drawn = iter(codes.new_code, None)
    return next(code for code in drawn if not any(each.filter(code=code).exists() for each in taken))
