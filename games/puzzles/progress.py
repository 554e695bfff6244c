"""Which puzzles a player has solved."""

from collections.abc import Collection

from games.accounts.models import Player
from games.puzzles import collection
from games.puzzles.puzzle import Puzzle


def solved_by(player: Player | None) -> set[str]:
    return set(player.solved_puzzles.values_list("puzzle", flat=True)) if player else set()


def next_unsolved(solved: Collection[str], after: int = 0) -> Puzzle | None:
    """Along the path, and then from its start."""
    puzzles = collection.all_puzzles()
    return next((each for each in puzzles[after:] + puzzles[:after] if each.id not in solved), None)
