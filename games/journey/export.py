"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {
        "journey": list(player.journey_attempts.filter(match__void=False).values("stop", "match", "stars"))
    }
