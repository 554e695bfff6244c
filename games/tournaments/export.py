"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {
        "tournaments": list(
            player.entries.order_by("joined_at").values("tournament__key", "joined_at", "withdrawn_by")
        ),
        "tournaments_organised": list(
            player.tournaments.order_by("created_at").values("key", "created_at", "ended_at")
        ),
    }
