"""This feature's part of a player's data."""

from games.accounts import viewers
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.results import profiles


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {"profile": profiles.profile(player, viewers.of(player))}
