"""A guest is a player with a name and nothing else."""

import secrets
from itertools import chain

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from games.accounts import avatars, names
from games.accounts.models import NAME_TAKEN, Player
from games.refusal import Refusal

_MOODS = (_("Brave"), _("Bright"), _("Happy"), _("Jolly"), _("Kind"), _("Lucky"), _("Speedy"), _("Sunny"))


def suggest_name() -> str:
    """A friendly name that is free just now."""
    name = f"{secrets.choice(_MOODS)} {avatars.ANIMALS[avatars.any_animal()]}"
    return free_name_like(name) if Player(name=name).name_is_taken() else name


def free_name_like(name: str) -> str:
    stem = names.tidy(name)[: names.MAX_LENGTH - 5].rstrip()
    numbers = chain(range(2, 10), iter(lambda: secrets.randbelow(10_000), None))
    return next(each for number in numbers if not Player(name=(each := f"{stem} {number}")).name_is_taken())


def create(typed_name: str) -> Player:
    name = names.tidy(typed_name)
    try:
        names.validate(name)
        with transaction.atomic():
            return Player.objects.create_user(name, is_guest=True)
    except ValidationError as error:
        raise Refusal("invalid", error.messages[0]) from None
    except IntegrityError:
        raise Refusal("name_taken", str(NAME_TAKEN)) from None
