"""A guest is a player with a name and nothing else."""

import secrets
from collections.abc import Callable, Sequence

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts import avatars, door, names, rate_limits
from games.accounts.actions import devices
from games.accounts.models import NAME_TAKEN, Player, SiteSettings
from games.lib.refusals import Refusal

_MOODS = (_("Brave"), _("Bright"), _("Happy"), _("Jolly"), _("Kind"), _("Lucky"), _("Speedy"), _("Sunny"))


def suggest_name() -> str:
    """The number keeps a class that opens the page together from all being offered the same few names."""
    animal = avatars.ANIMALS[avatars.any_animal()]
    parts = {"mood": secrets.choice(_MOODS), "animal": animal, "number": 10 + secrets.randbelow(90)}
    return Player.objects.free_name_like(_("%(mood)s %(animal)s %(number)d") % parts)


def require_may_make(request: HttpRequest) -> None:
    door.require_open(request)
    devices.refuse_if_barred(request)


def create(
    typed_name: str,
    address: str,
    and_then: Callable[[Player], None] | None = None,
    *,
    beside: Sequence[Player] = (),
    is_a_visitor: bool = False,
    is_outside: bool = False,
) -> Player:
    """`and_then` runs in the transaction that stores the guest. They get another face than those `beside`.

    Someone who `is_a_visitor` asks to join a group, which they may do where the site is closed to guests.
    There, and if they are outside its door, they know of nobody until a group lets them in.
    """
    is_closed = not SiteSettings.current().guests_open
    if is_closed and not is_a_visitor:
        raise Refusal("forbidden", str(_("This site is not open to guests. Log in to play.")))
    rate_limits.spend(rate_limits.NEW_PLAYERS_PER_ADDRESS, address)
    guest = Player(name=names.tidy(typed_name), is_guest=True, needs_a_group=is_closed or is_outside)
    faces = [avatars.for_name(guest.name), *avatars.ANIMALS]
    guest.avatar = min(faces, key=[avatars.Face.read(each.avatar).animal for each in beside].count)
    guest.set_unusable_password()
    try:
        guest.check_name()
        with transaction.atomic():
            guest.save()
            if and_then:
                and_then(guest)
    except ValidationError as error:
        raise Refusal("name_taken" if error.code == "name_taken" else "invalid", error.messages[0]) from None
    except IntegrityError:
        raise Refusal("name_taken", str(NAME_TAKEN)) from None
    return guest
