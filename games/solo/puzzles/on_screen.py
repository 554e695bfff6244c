"""A puzzle on a group's big screens, which follow an adult's moves."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from games.accounts.groups.models import Group
from games.engine.actions import TurnAction
from games.lib import topics
from games.solo.models import ShownPuzzle
from games.solo.puzzles import judging
from games.solo.puzzles.puzzle import Puzzle

FORGOTTEN_AFTER = timedelta(minutes=20)


def show(group: Group, puzzle: Puzzle, actions: Sequence[TurnAction]) -> None:
    judging.judge(puzzle, actions)
    before = current(group)
    is_new_move = not (before and before.puzzle == puzzle.id and len(actions) < len(before.actions))
    ShownPuzzle.objects.update_or_create(
        group=group, defaults={"puzzle": puzzle.id, "actions": actions, "is_new_move": is_new_move}
    )
    topics.publish(topics.topic("group", group.pk))


def take_down(group: Group) -> None:
    ShownPuzzle.objects.filter(group=group.pk).delete()
    topics.publish(topics.topic("group", group.pk))


def current(group: Group) -> ShownPuzzle | None:
    """A deal for the group's lesson or tournament takes the screen back."""
    shown = ShownPuzzle.objects.filter(group=group, changed_at__gt=timezone.now() - FORGOTTEN_AFTER).first()
    if shown and group.matches.filter(event__isnull=False, created_at__gt=shown.changed_at).exists():
        return None
    return shown


def seconds_left(shown: ShownPuzzle) -> float:
    return (shown.changed_at + FORGOTTEN_AFTER - timezone.now()).total_seconds()
