"""A player's matches, newest first, paged by key so that the last page costs what the first does."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.avatars import FACES
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches import own_matches
from games.matches.domain.codes import ID_PATTERN
from games.matches.domain.table import Pace
from games.matches.models import Result, Seat

PAGE_SIZE = 20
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
    seats = own_matches.seen_by(viewer, seats)
    if cursor:
        created_at, match_id = _read_cursor(cursor)
        seats = seats.filter(match_created_at__lte=created_at)
        seats = seats.exclude(match_created_at=created_at, match_id__gte=match_id)
    found = own_matches.with_opponents(seats.order_by("-match_created_at", "-match_id")[: size + 1])
    return Page(found[:size], _cursor_after(found[size - 1]) if len(found) > size else None)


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
