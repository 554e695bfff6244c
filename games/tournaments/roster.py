"""Who can be dealt into a tournament's next round, and who of them is there."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts import viewers
from games.accounts.models import Player, by_shown_name
from games.events.assignments import latest_login
from games.matches.runtime import live_tables
from games.tournaments import access
from games.tournaments.models import Entry, Tournament


class Entrant(NamedTuple):
    """An entry that can be dealt in."""

    entry: Entry
    player: Player
    device: str  # The one that they last played at. Empty over days, when people take turns anyway.


def entrants(tournament: Tournament) -> list[Entrant]:
    """By name. A ban, leaving the group or being kept from strangers takes a player out while it lasts."""
    rows = list(
        not_withdrawn(tournament)
        .filter(player__is_active=True)
        .annotate(device=latest_login("player", "device"))
        .order_by(by_shown_name("player__"))
    )
    found = viewers.of_each([entry.player_id for entry in rows if entry.player_id])
    players = {each.pk: each.player for each in found if access.may_enter(each, tournament)}
    return [
        Entrant(entry, player, (entry.device or "") if tournament.is_live else "")
        for entry in rows
        if (player := players.get(entry.player_id or 0)) and not player.is_barred
    ]


def at_hand(tournament: Tournament, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who are there to be dealt in. Over days that is everyone.

    Players at one device are there together. A child who is on no device has been logged out.
    """
    if not tournament.is_live:
        return list(entrants)
    present = live_tables.players_at(tournament.board_topic)
    awake = {each.device for each in entrants if each.player.pk in present} - {""}
    return [
        each
        for each in entrants
        if each.device in awake or (each.player.pk in present and not each.player.is_child)
    ]


def not_withdrawn(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(withdrawn_by="", player__isnull=False)
