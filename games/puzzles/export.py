"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {"puzzles_solved": list(player.solved_puzzles.values("puzzle", "solved_at"))}
