"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {"lessons": list(player.attendances.values("lesson__began_at", "lesson__ended_at"))}
