"""A player's matches, newest first, paged by key so that the last page costs what the first does."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Case, F, Prefetch, When
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.matches.codes import ID_PATTERN
from games.matches.models import Seat
from games.refusal import Refusal

PAGE_SIZE = 20
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Page(NamedTuple):
    seats: list[Seat]  # The player's own seat in each match.
    next: str | None


def page(player: Player, cursor: str = "") -> Page:
    seats = (
        player.seats.select_related("match")
        .prefetch_related(Prefetch("match__seats", Seat.objects.select_related("player")))
        .order_by("-match_created_at", "-match_id")
    )
    if cursor:
        created_at, match_id = _read_cursor(cursor)
        seats = seats.filter(match_created_at__lte=created_at)
        seats = seats.exclude(match_created_at=created_at, match_id__gte=match_id)
    found = list(seats[: PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE], _cursor_after(found[PAGE_SIZE - 1]) if len(found) > PAGE_SIZE else None)


def unfinished(player: Player) -> list[Seat]:
    seats = player.seats.filter(match__status__in=["waiting", "playing"], left_at=None).select_related(
        "match"
    )
    seats = seats.prefetch_related(Prefetch("match__seats", Seat.objects.select_related("player")))
    own_turn_first = Case(When(match__turn=F("number"), then=0), default=1)
    return list(seats.order_by(own_turn_first, "-match_created_at")[:100])


def live_match(player: Player) -> str | None:
    seats = player.seats.filter(match__status="playing", match__pace="live", left_at=None)
    return seats.order_by("-match_created_at").values_list("match_id", flat=True).first()


def turns_waiting(player: Player) -> list[str]:
    """The matches in which it is the player's turn."""
    seats = player.seats.filter(match__status="playing", match__turn=F("number"), left_at=None)
    return list(seats.order_by("match__waiting_since").values_list("match_id", flat=True))


def _cursor_after(seat: Seat) -> str:
    return f"{(seat.match_created_at - _EPOCH) // _MICROSECOND}-{seat.match_id}"


def _read_cursor(cursor: str) -> tuple[datetime, str]:
    parts = re.fullmatch(rf"([0-9]{{1,17}})-({ID_PATTERN})", cursor)
    if parts is None:
        raise Refusal("invalid", _("cursor: this is not one that the server gave out."))
    return _EPOCH + int(parts[1]) * _MICROSECOND, parts[2]
