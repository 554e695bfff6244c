"""A player's matches, newest first, paged by key so that the last page costs what the first does."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.avatars import FACES
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib import database
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.domain.codes import ID_PATTERN
from games.matches.domain.table import Pace
from games.matches.models import Result, Seat, with_seats

PAGE_SIZE = 20
LEFT_BEHIND_AFTER = timedelta(minutes=10)  # Opening the site no longer leads straight back into it.
TURNS_WAITING = """
    SELECT match.id FROM matches_seat seat JOIN matches_match match ON match.id = seat.match_id
    WHERE seat.player_id = %(player)s AND seat.is_open AND match.turn = seat.number
    ORDER BY match.waiting_since
"""
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Filters(NamedTuple):
    opponent: str | None = None
    result: Result | None = None
    pace: Pace | None = None
    seats: int | None = None
    since: date | None = None  # Whole days, in the reader's time zone.
    until: date | None = None
    search: str | None = None  # Any part of an opponent's name, or of a bot's.


class Page(NamedTuple):
    seats: list[Seat]  # The player's own seat in each match.
    next: str | None


def page(
    player: Player, viewer: Viewer | None, filters: Filters, cursor: str = "", size: int = PAGE_SIZE
) -> Page:
    seats = _filtered(player.seats.all(), filters, viewer)
    seats = _seen_by(viewer, seats)
    if cursor:
        created_at, match_id = _read_cursor(cursor)
        seats = seats.filter(match_created_at__lte=created_at)
        seats = seats.exclude(match_created_at=created_at, match_id__gte=match_id)
    found = _with_opponents(seats.order_by("-match_created_at", "-match_id")[: size + 1])
    return Page(found[:size], _cursor_after(found[size - 1]) if len(found) > size else None)


def unfinished(viewer: Viewer) -> list[Seat]:
    own_turn_first = Case(When(match__turn=F("number"), then=0), default=1)
    return _with_opponents(_open_seats(viewer).order_by(own_turn_first, "-match_created_at")[:100])


def ended_unseen(player: Player) -> list[Seat]:
    """The matches that ended while the player was away."""
    seats = player.seats.filter(match__in=player.unseen_results.values("match"))
    return _with_opponents(seats.order_by("-match__ended_at")[:10])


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
    return seats if viewer.circle is None else _seen_by(viewer, seats)  # Anyone else sees where they sit.


def _seen_by(viewer: Viewer | None, seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(Exists(access.visible_matches(viewer).filter(pk=OuterRef("match"))))


def _with_opponents(seats: QuerySet[Seat]) -> list[Seat]:
    found = list(seats.select_related("match"))
    with_seats(seat.match for seat in found)
    return found


def _at_the_same_table() -> QuerySet[Seat]:
    return Seat.objects.filter(match=OuterRef("match"))


def _filtered(seats: QuerySet[Seat], filters: Filters, viewer: Viewer | None) -> QuerySet[Seat]:
    if filters.opponent:
        others = _at_the_same_table().exclude(number=OuterRef("number"))
        opponent = Player.objects.known_as(filters.opponent, viewer.groups if viewer else ())
        seats = seats.filter(Exists(others.filter(player=opponent))) if opponent else seats.none()
    if filters.search:
        others = _at_the_same_table().exclude(number=OuterRef("number"))
        seats = seats.filter(Exists(others.filter(_named_like(filters.search, viewer))))
    won = Q(match__winner=F("number"), match__won_by_stand_in=False, match__void=False)
    if filters.result:
        finished = Q(match__status="finished", match__void=False, points__isnull=False)
        seats = seats.filter({"won": won, "lost": finished & ~won, "unfinished": ~finished}[filters.result])
    if filters.pace:
        seats = seats.filter(match__pace=filters.pace)
    if filters.seats:
        has_last = Exists(_at_the_same_table().filter(number=filters.seats - 1))
        seats = seats.filter(has_last, ~Exists(_at_the_same_table().filter(number=filters.seats)))
    zone = timezone.get_current_timezone()
    if filters.since:
        seats = seats.filter(match_created_at__gte=datetime.combine(filters.since, time.min, zone))
    if filters.until:
        seats = seats.filter(match_created_at__lte=datetime.combine(filters.until, time.max, zone))
    return seats


def _named_like(typed: str, viewer: Viewer | None) -> Q:
    """A group's name for a child is found only by that group."""
    key, part = names.plain_key(typed), names.as_query(typed)
    is_any_bot = key in (names.plain_key(_("Bot")), names.plain_key(_("Bots")))
    animals = [each for each, word in FACES.items() if is_any_bot or key in names.plain_key(str(word))]
    people = Q(player__name__plain__contains=part) | Q(
        player__managed_by__in=viewer.groups if viewer else (), player__name_in_group__plain__contains=part
    )
    return people | Q(bot__isnull=False, bot_avatar__in=animals)


def _cursor_after(seat: Seat) -> str:
    return f"{(seat.match_created_at - _EPOCH) // _MICROSECOND}-{seat.match_id}"


def _read_cursor(cursor: str) -> tuple[datetime, str]:
    parts = re.fullmatch(rf"([0-9]{{1,17}})-({ID_PATTERN})", cursor)
    if parts is None:
        raise Refusal("invalid", _("cursor: this is not one that the server gave out."))
    return _EPOCH + int(parts[1]) * _MICROSECOND, parts[2]
