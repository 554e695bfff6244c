"""What one seat can know of the hidden cards, from the views and the moves that it has seen."""

from collections import Counter

from games.engine import DECK, Card, SeatView, SeenMove
from games.engine.cards import CARDS, FITTING
from games.engine.turn import pass_hands

Slot = frozenset[Card]  # All that one card in a hand might be.

ANY_CARD: Slot = frozenset(CARDS)
KNOWN: dict[Card, Slot] = {card: frozenset([card]) for card in CARDS}
_COPIES = Counter(DECK)


class Memory:
    """It never rules out the truth. Within a hand the unsure slots are nested, which keeps that simple."""

    def __init__(self, as_dealt: SeatView) -> None:
        self.hands: list[list[Slot]] = [[ANY_CARD] * size for size in as_dealt["hand_sizes"]]
        self._discards = [as_dealt["top"]]
        self._look_at_own_hand(as_dealt)

    def observe(self, move: SeenMove, after: SeatView) -> None:
        card = move.get("card")
        if move["type"] == "play" and card:
            self._take(move["seat"], card)
            self._discards.append(card)
            self.hands = pass_hands(self.hands, move["seat"], move)
        elif move["type"] == "slap_result":
            self._give(move["seat"], move["loser"], card)
        elif move["type"] in ("draw", "penalty_draw"):
            self._draw(move, after)
        self._look_at_own_hand(after)

    def unplaced(self) -> dict[Card, int]:
        """How many of each card are in the draw pile, or in a slot that is not sure."""
        left = dict(_COPIES)
        for card in [*self._discards, *(min(slot) for hand in self.hands for slot in hand if len(slot) == 1)]:
            if card:
                left[card] -= 1
        return left

    def _look_at_own_hand(self, view: SeatView) -> None:
        if view["you"] is not None:
            self.hands[view["you"]] = [KNOWN[card] for card in view["hand"]]

    def _take(self, seat: int, card: Card) -> None:
        hand = self.hands[seat]
        hand.remove(min((slot for slot in hand if card in slot), key=len))

    def _give(self, giver: int, loser: int, card: Card | None) -> None:
        self.hands[loser].append(KNOWN[card] if card else ANY_CARD)
        if card:
            self._take(giver, card)
            return
        # Any one of them may have gone, so only spare copies stay sure.
        hand = self.hands[giver]
        sure = [slot for slot, count in Counter(hand).items() if len(slot) == 1 for _ in range(count - 1)]
        self.hands[giver] = sure + [frozenset().union(*hand)] * (len(hand) - 1 - len(sure))

    def _draw(self, move: SeenMove, after: SeatView) -> None:
        seat = move["seat"]
        if move.get("reshuffled"):
            self._discards = self._discards[-1:]
        had_to = move["type"] == "draw" and not after["rules"].get("may_draw")
        ruled_out = FITTING[after["color"]] if had_to else ()
        hand = self.hands[seat] = [slot.difference(ruled_out) for slot in self.hands[seat]]
        if after["hand_sizes"][seat] > len(hand):
            hand.append(ANY_CARD if after["turn"] == seat else ANY_CARD.difference(ruled_out))
