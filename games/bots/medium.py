"""Takes whatever leaves it the fewest cards, and calls the colour that it holds most of."""

from games.engine import Action, Chance, SeatView
from games.engine.cards import COLOR_OF, DECK, KIND_OF
from games.engine.turn import giver_to, moves_hands


def choose(view: SeatView, chance: Chance) -> Action:
    return chance.choice(best_actions(view))


def best_actions(view: SeatView) -> list[Action]:
    costs = [(_cards_left(view, action), -_cards_in_color(view, action)) for action in view["legal"]]
    least = min(costs)
    return [action for action, cost in zip(view["legal"], costs, strict=True) if cost == least]


def would_play_out_of_turn(view: SeatView) -> bool:
    """A SWAP is worth playing out of turn to win, or to take a hand that is about to."""
    if not view["legal"]:
        return False
    fewest = min(_cards_left(view, action) for action in view["legal"])
    return fewest == 0 or fewest <= min(2, len(view["hand"]) - 2)


def _cards_left(view: SeatView, action: Action) -> int:
    sizes, held = view["hand_sizes"], len(view["hand"])
    if action["type"] != "play" or view["you"] is None:
        return held + 1
    if moves_hands(action):
        # As a last card, it would hand the win to someone else.
        return len(DECK) if held == 1 else sizes[giver_to(view["you"], action, len(sizes))]
    return held - (2 if KIND_OF[action["card"]] == "slap" else 1)


def _cards_in_color(view: SeatView, action: Action) -> int:
    if "color" not in action:
        return 0
    count = sum(COLOR_OF[card] == action.get("color") for card in view["hand"])
    # A SWAP hands these cards to a rival, who should be left with nothing to play.
    return -count if "target" in action else count
