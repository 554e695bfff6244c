"""What stars unlock. Others see it at any table."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.accounts.avatars import CAST_NAMES


class Prize(NamedTuple):
    stars: int
    field: Literal["avatar", "card_back", "table_color"]  # Of `Player`.
    key: str
    title: object


PRIZES = [
    Prize(1, "card_back", "dots", _("Dots")),
    Prize(4, "table_color", "ocean", _("Ocean")),
    Prize(7, "avatar", "sloth", CAST_NAMES["sloth"]),
    Prize(10, "card_back", "waves", _("Waves")),
    Prize(13, "table_color", "forest", _("Forest")),
    Prize(16, "avatar", "squirrel", CAST_NAMES["squirrel"]),
    Prize(19, "card_back", "honey", _("Honey")),
    Prize(22, "table_color", "berry", _("Berry")),
    Prize(25, "avatar", "wolf", CAST_NAMES["wolf"]),
    Prize(28, "card_back", "rainbow", _("Rainbow")),
    Prize(31, "avatar", "bee", CAST_NAMES["bee"]),
    Prize(35, "table_color", "cocoa", _("Cocoa")),
    Prize(39, "avatar", "octopus", CAST_NAMES["octopus"]),
    Prize(43, "card_back", "rocket", _("Rocket")),
    Prize(47, "table_color", "midnight", _("Midnight")),
    Prize(51, "avatar", "dragon", CAST_NAMES["dragon"]),
    Prize(56, "card_back", "crown", _("Crown")),
]


def unlocked(stars: int, *, above: int = 0) -> list[Prize]:
    return [prize for prize in PRIZES if above < prize.stars <= stars]


def coming(stars: int) -> Prize | None:
    return next((prize for prize in PRIZES if prize.stars > stars), None)
