"""Bots with habits that a child can notice. A habit narrows the legal actions, and a level picks one."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.bots.levels import Level, reaction_around
from games.engine import Action, Chance, SeatView
from games.engine.cards import COLOR_OF, KIND_OF
from games.engine.turn import giver_to, moves_hands


class Character(NamedTuple):
    level: Level
    usual_reaction_ms: int
    weights: Mapping[str, int] = {}  # By the features below.

    def reaction_ms(self, chance: Chance) -> int:
        return reaction_around(self.usual_reaction_ms, chance)

    def narrow(self, view: SeatView) -> SeatView:
        """The view, with only the actions that it likes best."""
        scores = [sum(self.weights.get(name, 0) for name in _features(view, each)) for each in view["legal"]]
        best = max(scores)
        return {
            **view,
            "legal": [each for each, score in zip(view["legal"], scores, strict=True) if score == best],
        }


# By their faces, which `accounts.avatars` names.
CHARACTERS = {
    "sloth": Character(
        "easy",
        1800,
        {"takes a bigger hand": 2, "takes a smaller hand": -2, "plays slap": -1, "gives a colour away": 1},
    ),
    "squirrel": Character("easy", 850, {"plays swap": -1}),
    "wolf": Character("medium", 700, {"takes the leader's hand": 1}),
    "bee": Character("easy", 420, {"plays slap": 1}),
    "octopus": Character("medium", 650, {"plays switch": 1}),
    "dragon": Character("hard", 480),
}


def _features(view: SeatView, action: Action) -> Iterator[str]:
    if action["type"] != "play":
        return
    yield f"plays {KIND_OF[action['card']]}"
    if not moves_hands(action):
        return
    sizes, kept = view["hand_sizes"], len(view["hand"]) - 1
    taken = sizes[giver_to(view["you"] or 0, action, len(sizes))]
    if taken != kept:
        yield "takes a bigger hand" if taken > kept else "takes a smaller hand"
    if taken == min(sizes) <= kept:
        yield "takes the leader's hand"
    if "color" in action and any(COLOR_OF[card] == action["color"] for card in view["hand"]):
        yield "gives a colour away"
