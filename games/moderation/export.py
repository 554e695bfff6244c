"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {
        "sanctions": list(player.sanctions.values("kind", "reason", "note", "created_at", "until", "appeal")),
        "reports_made": list(player.reports_made.values("report__reason", "report__created_at")),
    }
