"""The 104 cards. A card is its code: cards of one code are identical."""

from typing import Literal, cast, get_args

Color = Literal["red", "green", "blue", "purple"]
Kind = Literal["plain", "slap", "switch", "super", "swap"]
Card = Literal[
    "red", "red-slap", "red-switch", "red-super",
    "green", "green-slap", "green-switch", "green-super",
    "blue", "blue-slap", "blue-switch", "blue-super",
    "purple", "purple-slap", "purple-switch", "purple-super",
    "swap",
]  # fmt: skip
Cards = tuple[Card, ...]

COLORS: tuple[Color, ...] = get_args(Color)
CARDS: Cards = get_args(Card)
COPIES: dict[Kind, int] = {"plain": 12, "slap": 4, "switch": 4, "super": 2, "swap": 16}

COLOR_OF: dict[Card, Color | None] = {
    card: None if card == "swap" else cast(Color, card.partition("-")[0]) for card in CARDS
}
KIND_OF: dict[Card, Kind] = {
    card: "plain" if card in COLORS else cast(Kind, card.rpartition("-")[2]) for card in CARDS
}
DECK: Cards = tuple(card for card in CARDS for _ in range(COPIES[KIND_OF[card]]))


def matches(card: Card, color: Color | None) -> bool:
    """Only the colour counts: the same symbol in another colour is no match."""
    return card == "swap" or COLOR_OF[card] == color


FITTING: dict[Color | None, Cards] = {
    color: tuple(card for card in sorted(CARDS) if matches(card, color)) for color in (*COLORS, None)
}


def with_card(hand: Cards, card: Card) -> Cards:
    return tuple(sorted((*hand, card)))


def without_card(hand: Cards, card: Card) -> Cards:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
