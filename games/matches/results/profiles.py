"""Profiles and leaderboards, each for a reader who may see them."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.matches.models.results import PROVISIONAL_BELOW, Rivalry, Standing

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


def find(name: str, reader: Player | None) -> Player:
    """A child's profile exists only for their group, and a child sees only their group's."""
    player = Player.objects.named(name)
    if player is None or not player.is_active or not may_see(player, reader):
        raise Refusal("not_found", _("Nobody has that name."))
    return player


def profile(player: Player, reader: Player | None) -> Profile:
    """Slap times, and opponents other than the reader, are for the player alone."""
    standing = Standing.objects.filter(player=player).first() or Standing()
    latest = player.outcomes.order_by("-ended_at")
    ratings = latest.filter(rated=True).values_list("ended_at", "rating")[:POINTS]
    slaps = latest.values_list("ended_at", "slap_ms")[:POINTS] if reader == player else []
    rivalries = Rivalry.objects.filter(player=player).select_related("opponent").order_by("-matches")
    if reader != player:
        rivalries = rivalries.filter(opponent=reader) if reader else rivalries.none()
    return {
        "id": player.pk,
        "name": player.name,
        "shown_name": player.name_for(reader),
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
                "shown_name": each.opponent.name_for(reader),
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


def leaders(reader: Player | None, group: int | None) -> list[Leader]:
    """A group's board has its provisional players too. A child sees no other."""
    if group is None and not (reader and reader.is_child):
        found = _on_the_public_board()
    elif reader and (group := group or reader.managed_by_id) in reader.roles:
        found = Standing.objects.filter(player__memberships__group=group, rated_matches__gt=0)
    else:
        raise Refusal("not_found", _("There is no such group."))
    return [
        {
            "name": each.player.name,
            "shown_name": each.player.name_for(reader),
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


def may_see(player: Player, reader: Player | None) -> bool:
    if reader and reader.is_child:
        return reader.managed_by_id in player.roles
    return not player.is_child or (
        reader is not None and (reader.moderates or player.managed_by_id in reader.roles)
    )
