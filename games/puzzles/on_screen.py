"""A puzzle on a group's big screens, which follow an adult's moves."""

from datetime import timedelta

from django.utils import timezone

from games.groups.models import Group
from games.puzzles.models import ShownPuzzle

FORGOTTEN_AFTER = timedelta(minutes=20)


def current(group: Group) -> ShownPuzzle | None:
    """A deal for the group's lesson or tournament takes the screen back."""
    shown = ShownPuzzle.objects.filter(group=group, changed_at__gt=timezone.now() - FORGOTTEN_AFTER).first()
    if shown and group.matches.filter(event__isnull=False, created_at__gt=shown.changed_at).exists():
        return None
    return shown


def seconds_left(shown: ShownPuzzle) -> float:
    return (shown.changed_at + FORGOTTEN_AFTER - timezone.now()).total_seconds()
