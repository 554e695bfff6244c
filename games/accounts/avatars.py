"""The animals that stand for players and bots. templates/web/art/animals.svg draws them."""

import secrets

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


def any_animal() -> str:
    return secrets.choice(list(ANIMALS))


def for_name(name: str) -> str:
    """Someone called Sunny Fox expects to be a fox."""
    words = name.casefold().split()
    return (
        next((animal for animal, word in ANIMALS.items() if word.casefold() in words), None) or any_animal()
    )
