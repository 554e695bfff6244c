"""Which puzzles a player has solved, and which come next."""

from collections import Counter
from collections.abc import Collection
from datetime import date, datetime, time

from django.utils import timezone

from games.accounts.models import Player
from games.puzzles import collection
from games.puzzles.ideas import IDEAS
from games.puzzles.puzzle import Idea, Puzzle

SOLVED_TO_SHOW_AN_IDEA = 3
SOLVED_TO_MOVE_UP = 10  # At one level, and then the day's puzzle is of the next.


def solved_by(player: Player | None) -> set[str]:
    return set(player.solved_puzzles.values_list("puzzle", flat=True)) if player else set()


def ideas_shown(solved: Collection[str]) -> list[Idea]:
    """One puzzle can be solved by luck, so an idea takes several."""
    met = Counter(idea for each in collection.all_puzzles() if each.id in solved for idea in each.ideas)
    return [idea for idea in IDEAS if met[idea] >= SOLVED_TO_SHOW_AN_IDEA]


def next_unsolved(solved: Collection[str], after: int = 0, idea: str | None = None) -> Puzzle | None:
    """Easiest first, and then from the start."""
    puzzles = collection.all_puzzles()
    unsolved = (each for each in puzzles[after:] + puzzles[:after] if each.id not in solved)
    return next((each for each in unsolved if idea is None or idea in each.ideas), None)


def todays(player: Player | None) -> Puzzle:
    """By the date where the player is. What they solve today does not change it."""
    today = timezone.localdate()
    midnight = datetime.combine(today, time(), timezone.get_current_timezone())
    earlier = player.solved_puzzles.filter(solved_at__lt=midnight) if player else None
    return of_the_day(today, set(earlier.values_list("puzzle", flat=True)) if earlier is not None else set())


def of_the_day(day: date, solved: Collection[str]) -> Puzzle:
    """One that they have not solved, at their level or else at the nearest."""
    puzzles = collection.all_puzzles()
    by_level = Counter(each.grade for each in puzzles if each.id in solved)
    level = 1 + max((grade for grade, count in by_level.items() if count >= SOLVED_TO_MOVE_UP), default=0)
    unsolved = [each for each in puzzles if each.id not in solved] or puzzles
    nearest = min((each.grade for each in unsolved), key=lambda grade: abs(grade - level))
    suitable = [each for each in unsolved if each.grade == nearest]
    return suitable[day.toordinal() % len(suitable)]
