"""Profiles and leaderboards, each for a reader who may see them."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from games.accounts import access
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.results.models import PROVISIONAL_BELOW, Rivalry, Standing

POINTS, RIVALS, LEADERS = 100, 10, 50


class Point(TypedDict):
    at: str
    value: int


class HeadToHead(TypedDict):
    opponent: str
    shown_name: str
    matches: int
    wins: int
    losses: int


class Profile(TypedDict):
    id: int
    name: str
    shown_name: str
    avatar: str
    matches: int
    wins: int
    wins_by_chance: float
    streak: int
    best_streak: int
    badges: list[str]
    rating: int | None
    provisional: bool
    ratings: list[Point]
    head_to_head: list[HeadToHead]
    slap_times: list[Point]


class Leader(TypedDict):
    name: str
    shown_name: str
    avatar: str
    rating: int
    rated_matches: int
    provisional: bool


def profile(player: Player, viewer: Viewer | None) -> Profile:
    """Slap times, and opponents other than the reader, are for the player alone."""
    is_own = viewer is not None and viewer.pk == player.pk
    standing = Standing.objects.filter(player=player).first() or Standing()
    latest = player.outcomes.order_by("-ended_at")
    ratings = latest.filter(rated=True).values_list("ended_at", "rating")[:POINTS]
    slaps = latest.values_list("ended_at", "slap_ms")[:POINTS] if is_own else []
    rivalries = Rivalry.objects.filter(player=player).select_related("opponent").order_by("-matches")
    rivalries = rivalries.filter(opponent__in=access.known_players(viewer))
    if not is_own:
        rivalries = rivalries.filter(opponent=viewer.pk) if viewer else rivalries.none()
    return {
        "id": player.pk,
        "name": player.name,
        "shown_name": access.name_for(viewer, player),
        "avatar": player.avatar,
        "matches": standing.matches,
        "wins": standing.wins,
        "wins_by_chance": round(standing.wins_by_chance, 1),
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "badges": standing.badges,
        "rating": standing.rating if standing.rated_matches else None,
        "provisional": standing.is_provisional,
        "ratings": _points(ratings),
        "head_to_head": [
            {
                "opponent": each.opponent.name,
                "shown_name": access.name_for(viewer, each.opponent),
                "matches": each.matches,
                "wins": each.wins,
                "losses": each.losses,
            }
            for each in rivalries[:RIVALS]
        ],
        "slap_times": _points(slaps),
    }


def _points(latest_first: Iterable[tuple[datetime, int | None]]) -> list[Point]:
    known = [(at, value) for at, value in latest_first if value is not None]
    return [{"at": at.date().isoformat(), "value": value} for at, value in reversed(known)]


def leaders(viewer: Viewer | None, group: int | None) -> list[Leader]:
    """A group's board has its provisional players too. A child sees no other."""
    if group is None and not (viewer and viewer.player.is_child):
        found = _on_the_public_board().filter(player__in=access.known_players(viewer))
    elif viewer and (group := group or viewer.player.managed_by_id) in viewer.groups:
        found = Standing.objects.filter(player__memberships__group=group, rated_matches__gt=0)
    else:
        raise Refusal("not_found", _("There is no such group."))
    return [
        {
            "name": each.player.name,
            "shown_name": access.name_for(viewer, each.player),
            "avatar": each.player.avatar,
            "rating": each.rating,
            "rated_matches": each.rated_matches,
            "provisional": each.is_provisional,
        }
        for each in found.select_related("player").order_by("-mu")[:LEADERS]
    ]


def has_public_leaders() -> bool:
    return _on_the_public_board().exists()


def _on_the_public_board() -> QuerySet[Standing]:
    return Standing.objects.filter(
        rated_matches__gte=PROVISIONAL_BELOW, player__managed_by=None, player__is_active=True
    ).exclude(player__barred_until__gt=timezone.now())
