"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {"screens_paired": list(player.screens.values("paired_at", "match", "group", "tournament__key"))}
