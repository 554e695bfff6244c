"""The matches that a player is in now, or has yet to see the end of."""

from datetime import timedelta

from django.db.models import Case, Exists, F, OuterRef, QuerySet, When
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib import database
from games.matches import access
from games.matches.models import Seat, with_seats

LEFT_BEHIND_AFTER = timedelta(minutes=10)  # Opening the site no longer leads straight back into it.
TURNS_WAITING = """
    SELECT match.id FROM matches_seat seat JOIN matches_match match ON match.id = seat.match_id
    WHERE seat.player_id = %(player)s AND seat.is_open AND match.turn = seat.number
    ORDER BY match.waiting_since
"""


def unfinished(viewer: Viewer) -> list[Seat]:
    own_turn_first = Case(When(match__turn=F("number"), then=0), default=1)
    return with_opponents(_open_seats(viewer).order_by(own_turn_first, "-match_created_at")[:100])


def ended_unseen(player: Player) -> list[Seat]:
    """The matches that ended while the player was away."""
    seats = player.seats.filter(match__in=player.unseen_results.values("match"))
    return with_opponents(seats.order_by("-match__ended_at")[:10])


def live_match(viewer: Viewer) -> str | None:
    seats = _open_seats(viewer).filter(match__status="playing", match__pace="live")
    long_ago = timezone.now() - LEFT_BEHIND_AFTER
    seats = seats.exclude(match__deserted_since__isnull=False, match__touched_at__lt=long_ago)
    return seats.order_by("-match_created_at").values_list("match_id", flat=True).first()


def turns_waiting(player: Player) -> list[str]:
    """The matches in which it is the player's turn."""
    return [match_id for (match_id,) in database.query(TURNS_WAITING, {"player": player.pk})]


def _open_seats(viewer: Viewer) -> QuerySet[Seat]:
    seats = viewer.player.seats.filter(is_open=True)
    # Only a guest beside a managed child can have a seat at a table that they may not see.
    return seats if viewer.circle is None else seen_by(viewer, seats)


def seen_by(viewer: Viewer | None, seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(Exists(access.visible_matches(viewer).filter(pk=OuterRef("match"))))


def with_opponents(seats: QuerySet[Seat]) -> list[Seat]:
    found = list(seats.select_related("match"))
    with_seats(seat.match for seat in found)
    return found


def is_in_a_spare_room(seat: Seat, player: Player) -> bool:
    """Alone in a waiting room that is as good as a new one."""
    match = seat.match
    is_usual = (match.pace, match.visibility, match.rated) == ("live", "private", False)
    is_promised = match.deals_at or match.rematch_of or match.group_id != player.managed_by_id
    return match.status == "waiting" and not seat.opponents and is_usual and not is_promised
