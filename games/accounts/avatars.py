"""Faces: an animal, and for some a colour and an accessory. templates/web/art/animals.svg draws them."""

import secrets
from collections import Counter
from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

ANIMALS = {
    "bear": _("Bear"),
    "bunny": _("Bunny"),
    "cat": _("Cat"),
    "fox": _("Fox"),
    "frog": _("Frog"),
    "koala": _("Koala"),
    "mouse": _("Mouse"),
    "owl": _("Owl"),
    "panda": _("Panda"),
    "penguin": _("Penguin"),
    "pig": _("Piglet"),
    "tiger": _("Tiger"),
}
# The journey's cast, by name. A player can win their faces.
CAST_NAMES = {
    "sloth": _("Snooze"),
    "squirrel": _("Hazel"),
    "wolf": _("Howl"),
    "bee": _("Zip"),
    "octopus": _("Plum"),
    "dragon": _("Ember"),
}
FACES = ANIMALS | CAST_NAMES
COLORS = {
    "red": _("Red"),
    "orange": _("Orange"),
    "yellow": _("Yellow"),
    "green": _("Green"),
    "blue": _("Blue"),
    "purple": _("Purple"),
    "pink": _("Pink"),
    "black": _("Black"),
}
ACCESSORIES = {
    "hat": _("Hat"),
    "glasses": _("Glasses"),
    "bow": _("Bow"),
    "flower": _("Flower"),
    "headphones": _("Headphones"),
    "scarf": _("Scarf"),
    "cone": _("Party hat"),
    "mask": _("Mask"),
}


class Face(NamedTuple):
    """Stored as one word, such as "fox", "fox-blue" or "fox-blue-hat"."""

    animal: str
    color: str = ""
    accessory: str = ""

    @classmethod
    def read(cls, avatar: str) -> "Face":
        return cls(*avatar.split("-"))

    def __str__(self) -> str:
        return "-".join(self).rstrip("-")


class Crowd:
    """The faces that a new one must stand out from."""

    def __init__(self, avatars: Iterable[str] = ()) -> None:
        self._shared = Counter[tuple[tuple[int, str], ...]]()  # How many faces have each set of parts.
        for avatar in avatars:
            self.add(Face.read(avatar))

    def __contains__(self, face: Face) -> bool:
        return bool(self._likeness(face, 3))

    def add(self, face: Face) -> None:
        self._shared.update(parts for size in (1, 2, 3) for parts in combinations(enumerate(face), size))

    def dress(self, animal: str = "") -> str:
        """Adds the face that is least like the others. With no `animal`, any will do."""
        faces = [Face(*parts) for parts in product([animal] if animal else ANIMALS, COLORS, ACCESSORIES)]
        secrets.SystemRandom().shuffle(faces)
        face = min(faces, key=lambda each: [self._likeness(each, size) for size in (3, 2, 1)])
        self.add(face)
        return str(face)

    def _likeness(self, face: Face, size: int) -> int:
        """How often it has that many parts in common with another."""
        return sum(self._shared[parts] for parts in combinations(enumerate(face), size))


def any_animal() -> str:
    return secrets.choice(list(ANIMALS))


def for_name(name: str) -> str:
    """Someone called Sunny Fox expects to be a fox."""
    words = name.casefold().split()
    return (
        next((animal for animal, word in ANIMALS.items() if word.casefold() in words), None) or any_animal()
    )
