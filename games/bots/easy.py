"""Plays any card that it may."""

from games.engine import Action, Chance, SeatView


def choose(view: SeatView, chance: Chance) -> Action:
    # The card comes first, or a SWAP's many choices would make it the favourite.
    card = chance.choice(list(dict.fromkeys(action.get("card") for action in view["legal"])))
    return chance.choice([action for action in view["legal"] if action.get("card") == card])
