"""What a typed code opens, of all that codes can open."""

from django.db.models import F

from games.matches.domain import codes
from games.matches.models import Match
from games.tournaments.models import Tournament


def open_to_guests(typed: str) -> bool:
    """Whether it is the code of a table or a tournament that a new guest could still join."""
    code = codes.read_code(typed)
    return (
        Match.objects.filter(code=code, status="waiting", group=None).exists()
        or Tournament.objects.filter(code=code, ended_at=None, group=None, round__lt=F("rounds")).exists()
    )
