"""Keeping a solution, and showing a puzzle on a group's big screens."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.engine.actions import TurnAction
from games.groups.models import Group
from games.lib import topics
from games.lib.refusals import Refusal
from games.puzzles import judging, on_screen
from games.puzzles.models import ShownPuzzle, SolvedPuzzle
from games.puzzles.puzzle import Puzzle


def require_solution(puzzle: Puzzle, actions: Sequence[TurnAction]) -> None:
    if judging.judge(puzzle, actions).status != "solved":
        raise Refusal("illegal", _("Those moves do not solve the puzzle."))


def record_solution(player: Player, puzzle: Puzzle, actions: Sequence[TurnAction]) -> None:
    require_solution(puzzle, actions)
    SolvedPuzzle.objects.bulk_create([SolvedPuzzle(player=player, puzzle=puzzle.id)], ignore_conflicts=True)


def show_on_screens(
    group: Group, puzzle: Puzzle, actions: Sequence[TurnAction], hints_given: int = 0
) -> None:
    (judging.hint if hints_given else judging.judge)(puzzle, actions)
    before = on_screen.current(group)
    is_new_move = not (
        hints_given or (before and before.puzzle == puzzle.id and len(actions) < len(before.actions))
    )
    ShownPuzzle.objects.update_or_create(
        group=group,
        defaults={
            "puzzle": puzzle.id,
            "actions": actions,
            "is_new_move": is_new_move,
            "hints_given": hints_given,
        },
    )
    topics.publish(topics.topic("group", group.pk))


def clear_screens(group: int) -> None:
    ShownPuzzle.objects.filter(group=group).delete()
    topics.publish(topics.topic("group", group))
