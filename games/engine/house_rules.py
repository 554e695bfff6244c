"""The options that change the game. A rule that is absent is off."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from games.engine.errors import RuleError

SMALLEST_HAND, FULL_HAND = 3, 10
SWITCHES = ("may_draw", "last_card_acts", "swap_any_time", "false_slap_draws")


class Rules(TypedDict, total=False):
    hand_size: int
    may_draw: bool
    last_card_acts: bool
    swap_any_time: bool
    false_slap_draws: bool


PRESETS: dict[str, Rules] = {
    "classic": {},
    "quick": {"hand_size": 5},
    "wild": {"may_draw": True, "last_card_acts": True, "swap_any_time": True, "false_slap_draws": True},
}


def check(rules: Mapping[str, object]) -> None:
    for name, value in rules.items():
        if name == "hand_size":
            if type(value) is not int or not SMALLEST_HAND <= value <= FULL_HAND:
                raise RuleError(f"hand_size must be a whole number from {SMALLEST_HAND} to {FULL_HAND}.")
        elif name not in SWITCHES:
            raise RuleError(f"There is no house rule called {name}.")
        elif not isinstance(value, bool):
            raise RuleError(f"{name} must be true or false.")
