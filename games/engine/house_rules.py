"""The one registry of house rules. The table's form, the API's schema and the words all come from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, get_args

from typing_extensions import TypedDict

from games.engine.errors import RuleError

FULL_HAND = 10
HAND_SIZES = range(3, FULL_HAND + 1)


@dataclass(frozen=True)
class HouseRule:
    words: str  # In English. The site translates them.
    default: int | bool = False
    numbers: range | None = None  # Without these, the rule is on or off.


def gettext_noop(words: str) -> str:
    """Marks words for translation as Django's does, since the engine imports no Django."""
    return words


# A rule that is absent has its default.
class Rules(TypedDict, total=False):
    hand_size: Annotated[int, HouseRule(gettext_noop("Cards to start with"), FULL_HAND, HAND_SIZES)]
    may_draw: Annotated[bool, HouseRule(gettext_noop("You may draw instead of playing"))]
    last_card_acts: Annotated[
        bool, HouseRule(gettext_noop("A last SWAP or SUPER SWAP still swaps, and the empty hand wins"))
    ]
    swap_any_time: Annotated[bool, HouseRule(gettext_noop("SWAP out of turn, in live play"))]
    false_slap_draws: Annotated[bool, HouseRule(gettext_noop("A slap at the wrong time draws a card"))]


HOUSE_RULES: dict[str, HouseRule] = {name: get_args(hint)[1] for name, hint in Rules.__annotations__.items()}
PRESETS: dict[str, Rules] = {
    "classic": {},
    "quick": {"hand_size": 5},
    "wild": {"may_draw": True, "last_card_acts": True, "swap_any_time": True, "false_slap_draws": True},
}


def check(rules: Mapping[str, object]) -> None:
    for name, value in rules.items():
        if name not in HOUSE_RULES:
            raise RuleError(f"There is no house rule called {name}.")
        if numbers := HOUSE_RULES[name].numbers:
            if type(value) is not int or value not in numbers:
                raise RuleError(f"{name} must be a whole number from {numbers[0]} to {numbers[-1]}.")
        elif not isinstance(value, bool):
            raise RuleError(f"{name} must be true or false.")
