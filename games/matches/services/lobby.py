"""Tables that can be joined or watched without a code."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.accounts.models import Player, SiteSettings
from games.lib.topics import topic
from games.matches.models import Match, with_seats
from games.matches.runtime.coordinator import coordinator
from games.matches.runtime.presence import LOBBY

LISTED = 20


class Listing(NamedTuple):
    waiting: list[Match]
    playing: list[Match]


def listing(player: Player | None) -> Listing:
    matches = tables_open_to(player).order_by("-created_at")
    newest = with_seats(matches.filter(status="waiting")[: 5 * LISTED])
    waiting = [match for match in newest if _is_worth_joining(match, player)]
    playing = matches.filter(status="playing", pace="live", deserted_since=None)
    return Listing(waiting[:LISTED], with_seats(playing[:LISTED]))


def topics_for(player: Player | None) -> list[str]:
    """Those that `listing` shows."""
    return [topic("lobby", key) for key in ("", *sorted(player.roles if player else ()))]


async def look_in(player: Player) -> None:
    coordinator().presence.saw(LOBBY, player.pk, able_to_slap=False)


def tables_open_to(player: Player | None) -> QuerySet[Match]:
    seen = Q(visibility="group", group__in=list(player.roles) if player else [])
    if SiteSettings.current().lobby_open and not (player and player.is_child):
        seen |= Q(visibility="public")
    matches = Match.objects.filter(seen, ended_at=None)
    return matches.exclude(seats__player__in=player.avoided()) if player else matches


def _is_worth_joining(match: Match, player: Player | None) -> bool:
    has_room = len(match.seated) + len(match.expected) < match.capacity
    is_attended = match.pace == "async" or bool(coordinator().players_at(match.id))
    return has_room and is_attended and not (player and player.pk in match.removed)
