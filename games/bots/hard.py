"""Scores the position that each action leaves, by weights that `benchmarks/tune_bot` found in play."""

import json
from importlib.resources import files

from games.bots.memory import ANY_CARD, KNOWN, Memory
from games.bots.odds import Odds
from games.engine import COLORS, Action, Chance, Color, SeatView
from games.engine.cards import CARDS, COLOR_OF, KIND_OF
from games.engine.turn import pass_hands

Features = dict[str, float]

WEIGHTS: dict[str, Features] = json.loads(files("games.bots").joinpath("weights.json").read_text())
_OF_COLOR = {color: frozenset(card for card in CARDS if COLOR_OF[card] == color) for color in COLORS}
_OF_KIND = {kind: frozenset(card for card in CARDS if KIND_OF[card] == kind) for kind in KIND_OF.values()}
_BOTH = {(color, kind): _OF_COLOR[color] & _OF_KIND[kind] for color in COLORS for kind in _OF_KIND}
_SWAP = KNOWN["swap"]
_DECIDED = {"wins": 1000.0, "gives the win away": -1000.0}


def choose(view: SeatView, memory: Memory, chance: Chance) -> Action:
    weights = WEIGHTS[table_kind(view)]
    scores = [score(features, weights) for features in prospects(view, memory)]
    best = max(scores)
    return chance.choice([action for action, each in zip(view["legal"], scores, strict=True) if each == best])


def table_kind(view: SeatView) -> str:
    return "duel" if len(view["hand_sizes"]) == 2 else "crowd"


def score(features: Features, weights: Features) -> float:
    return sum(value * (_DECIDED.get(name) or weights.get(name, 0)) for name, value in features.items())


def prospects(view: SeatView, memory: Memory) -> list[Features]:
    """The features of each legal action."""
    you, unplaced = view["you"] or 0, memory.unplaced()
    hands = [Odds(hand, unplaced) for hand in memory.hands]
    after_drawing = Odds([*memory.hands[you], ANY_CARD], unplaced)
    rests: dict[str | None, Odds] = {None: after_drawing if view["phase"] == "turn" else hands[you]}
    found = []
    for action in view["legal"]:
        card = action["card"] if action["type"] == "play" else None
        if card and card not in rests:
            rest = list(memory.hands[you])
            rest.remove(KNOWN[card])
            rests[card] = Odds(rest, unplaced)
        after = pass_hands([*hands[:you], rests[card], *hands[you + 1 :]], you, action)
        color = next((each for each in COLORS if each == action.get("color", view["color"])), COLORS[0])
        found.append(_features(KIND_OF[card] if card else "nothing", color, after[you:] + after[:you]))
    return found


def _features(played: str, color: Color, hands: list[Odds]) -> Features:
    """`hands` starts with one's own, and goes round to the left."""
    mine, following, *others = hands
    held, least = mine.size - (played == "slap"), min(hand.size for hand in hands[1:])
    if held <= 0 or least == 0:
        return {"wins" if held <= 0 else "gives the win away": 1}
    lead = "ahead" if held < least else "level" if held == least else "behind"
    few, theirs, in_color = min(held, 5), min(following.size, 4), _OF_COLOR[color]
    can_swap, can_follow = following.has(_SWAP), following.has(in_color)
    features = {
        f"played {played}": 1,
        "my cards": held / 4,
        f"I hold {min(held, 7)}": 1,
        f"smallest rival holds {min(least, 6)}": 1,
        f"I am {lead}": 1,
        f"I hold {few} with a swap, {lead}": mine.has(_SWAP),
        f"I hold {few} with the colour": mine.has(in_color),
        f"my swaps, {lead}": mine.count(_SWAP),
        f"my supers, {lead}": mine.count(_OF_KIND["super"]),
        f"my slaps, {lead}": mine.count(_OF_KIND["slap"]),
        f"my switches, {lead}": mine.count(_OF_KIND["switch"]),
        f"my cards in the colour, {lead}": mine.count(in_color) / 2,
        f"my colours, {lead}": sum(map(mine.has, _OF_COLOR.values())) / 2,
        f"I must swap, {lead}": mine.has(_SWAP) * (1 - mine.has(in_color)),
        f"I hold a super in the colour, {lead}": mine.has(_BOTH[color, "super"]),
        "next's cards": following.size / 4,
        f"next's swaps, {lead}": following.count(_SWAP),
        f"next's cards in the colour, {lead}": following.count(in_color) / 2,
        f"next can swap, I hold {few}, {lead}": can_swap,
        f"next must swap, {lead}": can_swap * (1 - can_follow),
        f"next holds {theirs} and must draw": (1 - can_swap) * (1 - can_follow),
        f"next holds {theirs} with the colour": can_follow,
        f"next holds {theirs} with a swap": can_swap,
        f"next holds {theirs} and can slap": following.has(_BOTH[color, "slap"]),
        f"next can super, {lead}": following.has(_BOTH[color, "super"]),
        f"next can switch, {lead}": following.has(_BOTH[color, "switch"]),
    }
    if others:
        nearest = min(others, key=lambda hand: hand.size)
        features |= {
            f"others can swap, I hold {few}": sum(hand.has(_SWAP) for hand in others) / len(others),
            f"another holds {min(nearest.size, 3)} with the colour": nearest.has(in_color),
            f"another holds {min(nearest.size, 3)} with a swap": nearest.has(_SWAP),
            f"I hold {few}, smallest rival holds {min(least, 4)}": 1,
            f"I hold {few} with a swap, smallest rival holds {min(least, 4)}": mine.has(_SWAP),
            f"I hold {few} with a super": mine.has(_OF_KIND["super"]),
            f"I hold {few} with a slap in the colour": mine.has(_BOTH[color, "slap"]),
            f"I hold {few} and must swap": mine.has(_SWAP) * (1 - mine.has(in_color)),
            f"I hold {few}, my colours": sum(map(mine.has, _OF_COLOR.values())) / 2,
            f"others' cards, {lead}": sum(hand.size for hand in others) / len(others) / 4,
            f"others' swaps, {lead}": sum(hand.count(_SWAP) for hand in others) / len(others),
            f"others can follow, {lead}": sum(hand.has(in_color) for hand in others) / len(others),
            f"others can switch, {lead}": max(hand.has(_BOTH[color, "switch"]) for hand in others),
            f"others can super, {lead}": max(hand.has(_BOTH[color, "super"]) for hand in others),
            f"the one after next holds {min(others[0].size, 3)} with the colour": others[0].has(in_color),
        }
    return features
