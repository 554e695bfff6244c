"""Which puzzles a player has solved."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.engine.actions import TurnAction
from games.lib.refusals import Refusal
from games.solo.models import SolvedPuzzle
from games.solo.puzzles import collection, judging
from games.solo.puzzles.puzzle import Puzzle


def require_solution(puzzle: Puzzle, actions: Sequence[TurnAction]) -> None:
    if judging.judge(puzzle, actions).status != "solved":
        raise Refusal("illegal", _("Those moves do not solve the puzzle."))


def record(player: Player, puzzle: Puzzle, actions: Sequence[TurnAction]) -> None:
    require_solution(puzzle, actions)
    SolvedPuzzle.objects.bulk_create([SolvedPuzzle(player=player, puzzle=puzzle.id)], ignore_conflicts=True)


def solved_by(player: Player | None) -> set[str]:
    return set(player.solved_puzzles.values_list("puzzle", flat=True)) if player else set()


def next_unsolved(solved: Collection[str], after: int = 0) -> Puzzle | None:
    """Along the path, and then from its start."""
    puzzles = collection.all_puzzles()
    return next((each for each in puzzles[after:] + puzzles[:after] if each.id not in solved), None)
