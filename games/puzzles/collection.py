"""The puzzles that the site ships. Players' progress is stored by their ids, so those never change."""

from functools import cache
from importlib.resources import files

import msgspec
from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.puzzles.puzzle import Puzzle


@cache
def all_puzzles() -> list[Puzzle]:
    """Easiest first."""
    return msgspec.json.decode(files(__package__).joinpath("puzzles.json").read_bytes(), type=list[Puzzle])


def find(puzzle_id: str) -> Puzzle:
    if found := next((each for each in all_puzzles() if each.id == puzzle_id), None):
        return found
    raise Refusal("not_found", _("There is no such puzzle."))
