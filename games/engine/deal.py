"""From a deck to the first turn."""

from typing import NotRequired

from typing_extensions import TypedDict

from games.engine import house_rules
from games.engine.cards import COLOR_OF, DECK, Card
from games.engine.chance import Chance, shuffled
from games.engine.errors import BadRecord, RuleError
from games.engine.house_rules import FULL_HAND, Rules
from games.engine.state import State

MIN_SEATS, MAX_SEATS = 2, 10


class Deal(TypedDict):
    dealer: int
    hands: list[list[Card]]
    top: Card
    draw_pile: list[Card]
    rules: NotRequired[Rules]


def shuffle_and_deal(
    seats: int, chance: Chance, dealer: int | None = None, *, rules: Rules | None = None
) -> Deal:
    """With no dealer named, one is drawn by lot."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise RuleError(f"SWAP! is for {MIN_SEATS} to {MAX_SEATS} players, not {seats}.")
    rules = rules or {}
    house_rules.check(rules)
    deck, size = shuffled(DECK, chance), rules.get("hand_size", FULL_HAND)
    dealt = seats * size
    return {
        "dealer": chance.choice(range(seats)) if dealer is None else dealer,
        "hands": [sorted(deck[start : start + size]) for start in range(0, dealt, size)],
        "top": deck[dealt],
        "draw_pile": list(deck[dealt + 1 :]),
        "rules": rules,
    }


def begin(deal: Deal) -> State:
    """The card turned up has no effect, except that a SWAP lets the dealer choose the colour."""
    _check(deal)
    color = COLOR_OF[deal["top"]]
    return State(
        hands=tuple(tuple(sorted(hand)) for hand in deal["hands"]),
        draw_pile=tuple(deal["draw_pile"]),
        discards=(),
        top=deal["top"],
        color=color,
        phase="turn" if color else "color",
        turn=(deal["dealer"] + 1) % len(deal["hands"]) if color else deal["dealer"],
        rules=deal.get("rules", {}),
    )


def _check(deal: Deal) -> None:
    hands, rules = deal["hands"], deal.get("rules", {})
    try:
        house_rules.check(rules)
    except RuleError as error:
        raise BadRecord(None, str(error)) from None
    if any(len(hand) != rules.get("hand_size", len(hand)) for hand in hands):
        raise BadRecord(None, "Its hands do not agree with hand_size.")
    if not MIN_SEATS <= len(hands) <= MAX_SEATS or not all(hands):
        raise BadRecord(None, f"It needs {MIN_SEATS} to {MAX_SEATS} hands, none of them empty.")
    if not 0 <= deal["dealer"] < len(hands):
        raise BadRecord(None, "The dealer has no seat.")
    if sorted([deal["top"], *deal["draw_pile"], *(card for hand in hands for card in hand)]) != sorted(DECK):
        raise BadRecord(None, "Its cards are not the deck's 104.")
