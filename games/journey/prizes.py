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
    # A weekly lesson earns about six stars, so these last until the end of a school year.
    Prize(64, "table_color", "grape", _("Grape")),
    Prize(72, "card_back", "hearts", _("Hearts")),
    Prize(81, "table_color", "brick", _("Brick")),
    Prize(90, "card_back", "melon", _("Watermelon")),
    Prize(100, "table_color", "slate", _("Stone")),
    Prize(110, "card_back", "snow", _("Snowflake")),
    Prize(120, "table_color", "olive", _("Olive")),
    Prize(130, "card_back", "paw", _("Paw")),
    Prize(140, "table_color", "cherry", _("Cherry")),
    Prize(151, "card_back", "fish", _("Fish")),
    Prize(162, "table_color", "jeans", _("Jeans")),
    Prize(174, "card_back", "flower", _("Flower")),
    Prize(186, "table_color", "pumpkin", _("Pumpkin")),
    Prize(198, "card_back", "lightning", _("Lightning")),
    Prize(210, "table_color", "gold", _("Gold")),
    Prize(224, "card_back", "planet", _("Planet")),
    Prize(240, "card_back", "diamond", _("Diamond")),
]


def unlocked(stars: int, *, above: int = 0) -> list[Prize]:
    return [prize for prize in PRIZES if above < prize.stars <= stars]


class Reward(NamedTuple):
    """Stars that have just been earned, and how near they bring the next prize."""

    total: int
    earned: int = 0

    @property
    def new_prizes(self) -> list[Prize]:
        return unlocked(self.total, above=self.total - self.earned)

    @property
    def next_prize(self) -> Prize | None:
        return next((prize for prize in PRIZES if prize.stars > self.total), None)

    @property
    def from_the_last_prize(self) -> int:
        return self.total - max((prize.stars for prize in unlocked(self.total)), default=0)

    @property
    def to_go(self) -> int:
        return self.next_prize.stars - self.total if self.next_prize else 0
