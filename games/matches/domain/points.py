"""What a seat scores in a finished match, for standings and leaderboards."""

from collections.abc import Sequence

from games.matches.domain.table import Table

FOR_BEATING, FOR_A_TIE = 12, 6


def from_cards(cards_left: Sequence[int], winner: int, seat: int) -> float:
    """The mean over the seat's opponents. The winner beats everyone."""
    ranks = [-1 if number == winner else cards for number, cards in enumerate(cards_left)]
    own = ranks.pop(seat)
    return sum(FOR_BEATING * (each > own) + FOR_A_TIE * (each == own) for each in ranks) / len(ranks)


def of(table: Table, number: int) -> float | None:
    """None for a match with no winner, and for a seat that was a bot's or counts as one."""
    if table.game is None or table.game.winner is None or not table.counts_for(number):
        return None
    if table.walked_out(number):
        return 0
    return from_cards([len(hand) for hand in table.game.hands], table.game.winner, number)
