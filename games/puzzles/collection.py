"""The puzzles that the site ships. Players' progress is stored by their ids, so those never change."""

from datetime import date
from functools import cache
from importlib.resources import files

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.puzzles.puzzle import Puzzle

_DAILY_STRIDE = 151  # A prime, so that no puzzle comes again until all have.


@cache
def all_puzzles() -> list[Puzzle]:
    """Easiest first."""
    return msgspec.json.decode(files(__package__).joinpath("puzzles.json").read_bytes(), type=list[Puzzle])


def find(puzzle_id: str) -> Puzzle:
    if found := next((each for each in all_puzzles() if each.id == puzzle_id), None):
        return found
    raise Refusal("not_found", _("There is no such puzzle."))


def todays() -> Puzzle:
    """By the date in UTC, so that the whole site has the same one."""
    return of_the_day(timezone.now().date())


def of_the_day(day: date) -> Puzzle:
    """From the easiest 366 that are not warm-ups."""
    suitable = [each for each in all_puzzles() if each.turns > 1][:366]
    return suitable[day.toordinal() * _DAILY_STRIDE % len(suitable)]
