"""Estimates of what a remembered hand holds."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.bots.memory import Slot
from games.engine import Card


class Odds:
    """Each unsure card is taken as an independent draw from the unplaced cards that it might be."""

    def __init__(self, hand: Sequence[Slot], unplaced: Mapping[Card, int]) -> None:
        self.size = len(hand)
        self._slots = Counter(hand).items()
        self._unplaced = unplaced
        self._answers: dict[Slot, tuple[float, float]] = {}

    def has(self, cards: Slot) -> float:
        """The chance that the hand holds at least one of these."""
        return (self._answers.get(cards) or self._work_out(cards))[0]

    def count(self, cards: Slot) -> float:
        """How many of these it is expected to hold."""
        return (self._answers.get(cards) or self._work_out(cards))[1]

    def _work_out(self, cards: Slot) -> tuple[float, float]:
        none, expected, copies = 1.0, 0.0, self._unplaced.__getitem__
        for slot, count in self._slots:
            if slot <= cards:
                none, expected = 0.0, expected + count
            elif not slot.isdisjoint(cards):
                share = sum(map(copies, slot & cards)) / max(1, sum(map(copies, slot)))
                none, expected = none * (1 - share) ** count, expected + share * count
        self._answers[cards] = 1 - none, expected
        return self._answers[cards]
