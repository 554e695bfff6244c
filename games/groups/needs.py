"""What a child may need in order to play as an equal. Each is a field of `Player`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player


class Need(NamedTuple):
    field: str
    title: object
    effect: object


NEEDS = [
    Need(
        "is_little",
        _("Cannot read yet"),
        _("Larger cards, a voice and suggestions. Their table has no clock."),
    ),
    Need("has_more_time", _("More time"), _("Everyone at their table gets three times as long for a turn.")),
    Need("slap_for_me", _("Slap for me"), _("They do not race. Luck decides if they take the card.")),
    Need(
        "has_head_start",
        _("A head start"),
        _("Their slaps count as 0.6 s quicker, except in a rated match. Everyone sees this one."),
    ),
    Need("has_large_print", _("Large print"), _("Larger letters and cards.")),
    Need(
        "uses_one_switch",
        _("One switch"),
        _("A highlight steps through the choices, and Space or Enter takes one. It gives more time too."),
    ),
]


@transaction.atomic
def set_needs(children: Collection[Player], having: Mapping[str, Collection[int]]) -> None:
    """`having` gives, by field, the ids of those children who have that need."""
    for child in children:
        changed = [field for field, ids in having.items() if getattr(child, field) != (child.pk in ids)]
        for field in changed:
            setattr(child, field, child.pk in having[field])
        if changed:
            child.save(update_fields=changed)
