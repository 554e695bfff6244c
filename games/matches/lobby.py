"""Tables that can be joined or watched without a code."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import SiteSettings
from games.accounts.viewers import Viewer
from games.lib.topics import topic
from games.matches import access
from games.matches.models import Match, with_seats
from games.matches.runtime import live_tables

LISTED = 20


class Listing(NamedTuple):
    waiting: list[Match]
    playing: list[Match]


def listing(viewer: Viewer) -> Listing:
    matches = tables_open_to(viewer).order_by("-created_at")
    newest = with_seats(matches.filter(status="waiting")[: 5 * LISTED])
    waiting = [match for match in newest if _is_worth_joining(match, viewer)]
    playing = matches.filter(status="playing", pace="live", deserted_since=None)
    return Listing(waiting[:LISTED], with_seats(playing[:LISTED]))


def topics_for(viewer: Viewer) -> list[str]:
    """Those that `listing` shows."""
    return [topic("lobby", key) for key in ("", *sorted(viewer.groups))]


def tables_open_to(viewer: Viewer) -> QuerySet[Match]:
    matches = access.listed_matches(viewer).filter(ended_at=None)
    if not SiteSettings.current().lobby_open:
        matches = matches.exclude(visibility="public")
    return matches.exclude(seats__player__in=viewer.player.avoided())


def _is_worth_joining(match: Match, viewer: Viewer) -> bool:
    seated = [seat.player_id for seat in match.seated]
    has_room = len(match.seated) + len(match.expected) < match.capacity
    is_attended = match.pace == "async" or bool(live_tables.players_at(match.id))
    return has_room and is_attended and viewer.pk not in match.removed and viewer.pk not in seated
