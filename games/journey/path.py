"""The journey from end to end: its places, with the matches and the exercises between them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.journey.stops import STOPS, Stop
from games.puzzles import collection
from games.puzzles.ideas import IDEAS
from games.puzzles.puzzle import Idea

PUZZLES_IN_A_SET = 3


class Exercise(NamedTuple):
    """A stop that is no match. It can be passed by, and keeps no other stop shut."""

    key: str  # Stored, so it never changes.
    title: object
    picture: str
    page: str = ""  # The name of its route, unless it is a set of puzzles.
    puzzles: tuple[str, ...] = ()


Step = Stop | Exercise


class Place(NamedTuple):
    key: str  # Names its scenery in the style sheet.
    title: object
    steps: tuple[Step, ...]


def _puzzles(idea: Idea) -> Exercise:
    easiest = [each.id for each in collection.all_puzzles() if each.ideas[0] == idea][:PUZZLES_IN_A_SET]
    return Exercise(f"puzzles-{idea}", IDEAS[idea].title, "icon-bulb", puzzles=tuple(easiest))


def _place(key: str, title: object, *steps: str | Exercise) -> Place:
    return Place(key, title, tuple(STOPS[each] if isinstance(each, str) else each for each in steps))


GUIDED_GAME = Exercise("learn", _("Learn to play"), "icon-point", "learn")
SLAP_PRACTICE = Exercise("practice", _("Slap practice"), "icon-palm", "practice")
PLACES = [
    _place("meadow", _("The meadow"), GUIDED_GAME, "swap", "slap", _puzzles("slap")),
    _place("pond", _("The pond"), "switch", "super", SLAP_PRACTICE, "three"),
    _place("woods", _("The woods"), "squirrel", _puzzles("save_slap"), "slap-finish", "may-draw"),
    _place("mountains", _("The mountains"), "wolf", _puzzles("steal"), "swap-finish", "bee"),
    _place("beach", _("The beach"), "false-slap", _puzzles("block"), "octopus", "four"),
    _place("desert", _("The desert"), "last-card", "race", _puzzles("own_color"), "any-time"),
    _place("volcano", _("The volcano"), _puzzles("super"), "big-hands", "dragon", "final"),
]
PATH = [step for place in PLACES for step in place.steps]
STEPS = {step.key: step for step in PATH}
