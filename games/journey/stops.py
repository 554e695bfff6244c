"""The stops that are matches, in order. `benchmarks/journey` measures how often each is won."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.cards import COPIES, Kind
from games.journey import goals


class Stop(NamedTuple):
    key: str  # Stored with each attempt, so it never changes.
    title: object
    new_thing: object
    picture: str  # The id of a drawing in templates/web/art/.
    opponents: tuple[str, ...]
    goal: goals.Goal
    rules: engine.Rules
    trials: int = 0  # How kind the deal is. See `deals`.
    given: Kind | None = None  # The player is dealt a card of this kind.
    fitting: int = 0  # And so many more in the colour that is turned up.
    kinds: frozenset[Kind] = frozenset(COPIES)  # Only these are dealt, and drawn at first.

    @property
    def is_about_racing(self) -> bool:
        return self.goal is goals.NEVER_LAST

    @property
    def is_about_a_card(self) -> bool:
        to_play_one = (goals.PLAY_SWAP, goals.PLAY_SLAP, goals.PLAY_SWITCH, goals.PLAY_SUPER)
        return any(self.goal is goal for goal in to_play_one)

    @property
    def number(self) -> int:
        return list(STOPS).index(self.key) + 1


_STOPS = [
    Stop(
        "swap", _("The SWAP card"), _("A SWAP fits every colour, and swaps two whole hands."),
        "card-swap", ("sloth",), goals.PLAY_SWAP, {"hand_size": 4},
        trials=4, given="swap", fitting=2, kinds=frozenset({"plain", "swap"}),
    ),
    Stop(
        "slap", _("The SLAP card"), _("A SLAP gives one more of your cards away."),
        "card-red-slap", ("sloth",), goals.PLAY_SLAP, {"hand_size": 5},
        trials=4, given="slap", fitting=2, kinds=frozenset({"plain", "swap", "slap"}),
    ),
    Stop(
        "switch", _("Change the colour"), _("Match the colour, or change it with SWITCH COLOR."),
        "card-green-switch", ("sloth",), goals.PLAY_SWITCH, {"hand_size": 5},
        trials=4, given="switch", fitting=2, kinds=frozenset({"plain", "swap", "slap", "switch"}),
    ),
    Stop(
        "super", _("The SUPER SWAP card"), _("Every hand moves to the next player."),
        "card-blue-super", ("sloth",), goals.PLAY_SUPER, {"hand_size": 5}, trials=5, given="super", fitting=2,
    ),
    Stop(
        "three", _("A third player"), _("Now a SLAP is a race. When you see one, tap the table!"),
        "icon-people", ("squirrel", "sloth"), goals.NEVER_LAST, {"hand_size": 4},
        trials=4, given="slap", fitting=2, kinds=frozenset({"plain", "slap", "switch"}),
    ),
    Stop(
        "squirrel", _("The SWAP saver"), _("Her hand is often full of SWAPs."),
        "squirrel", ("squirrel",), goals.SMALLER_HAND, {"hand_size": 5}, trials=3, given="swap", fitting=1,
    ),
    Stop(
        "slap-finish", _("Finish with a SLAP"), _("With two cards left, a SLAP wins at once. Save one!"),
        "card-purple-slap", ("sloth",), goals.WIN_BY_SLAP, {"hand_size": 5},
        trials=1, given="slap",
    ),
    Stop(
        "may-draw", _("Draw if you like"), _("A new rule: you may draw, even when a card fits."),
        "card-back", ("squirrel",), goals.FEW_DRAWS, {"hand_size": 5, "may_draw": True}, trials=3,
    ),
    Stop(
        "wolf", _("The hunter"), _("He takes your hand when it gets small."),
        "wolf", ("wolf",), goals.SMALLER_HAND, {"hand_size": 5}, trials=3, given="swap",
    ),
    Stop(
        "swap-finish", _("Finish with a SWAP"), _("A SWAP is the best last card, since it always fits."),
        "card-swap", ("squirrel",), goals.WIN_BY_SWAP, {"hand_size": 4}, trials=2, given="swap",
    ),
    Stop(
        "bee", _("A quick slapper"), _("Watch the pile, and be ready."),
        "bee", ("bee", "sloth"), goals.NEVER_LAST, {"hand_size": 4}, trials=3, fitting=1,
    ),
    Stop(
        "false-slap", _("Steady hands"), _("A new rule: slap at the wrong time, and you draw a card."),
        "icon-palm", ("bee", "squirrel"), goals.FEW_DRAWS, {"hand_size": 5, "false_slap_draws": True},
        trials=2,
    ),
    Stop(
        "octopus", _("The painter"), _("He picks the colour that he has most of. Pick another!"),
        "octopus", ("octopus",), goals.FEW_DRAWS, {"hand_size": 5}, trials=2,
    ),
    Stop(
        "four", _("A fourth player"), _("Count everyone's cards before you swap."),
        "icon-people", ("sloth", "squirrel", "bee"), goals.SMALLER_HAND, {"hand_size": 4},
        trials=2, given="swap", fitting=1, kinds=frozenset({"plain", "swap", "slap"}),
    ),
    Stop(
        "last-card", _("A risky last card"),
        _("A new rule: a last SWAP still swaps, and gives the win away."),
        "icon-again", ("wolf",), goals.WIN_BY_SLAP, {"hand_size": 5, "last_card_acts": True},
        trials=1, given="slap",
    ),
    Stop(
        "race", _("The great race"), _("Nobody at this table is slow to slap."),
        "icon-bolt", ("bee", "octopus"), goals.NEVER_LAST, {"hand_size": 5}, trials=2,
    ),
    Stop(
        "any-time", _("Jump in"), _("A new rule: you may play a SWAP when it is not your turn."),
        "icon-clock", ("wolf", "sloth"), goals.SMALLER_HAND, {"hand_size": 5, "swap_any_time": True},
        trials=2, given="swap",
    ),
    Stop(
        "big-hands", _("Big hands"), _("More cards give you more time to plan."),
        "icon-plus", ("sloth", "wolf"), goals.PLAY_SUPER, {"hand_size": 7}, trials=1, given="super",
    ),
    Stop(
        "dragon", _("The dragon wakes"), _("She knows every card that has been in her hand."),
        "dragon", ("dragon",), goals.SMALLER_HAND, {"hand_size": 5},
    ),
    Stop(
        "final", _("The last match"), _("Ten cards each, as in the real game."),
        "icon-crown", ("dragon",), goals.WIN_BY_SLAP, {},
    ),
]  # fmt: skip
STOPS = {stop.key: stop for stop in _STOPS}
