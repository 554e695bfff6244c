"""What a seat scores in a finished match, for tournaments and a group's leaderboard."""

from collections.abc import Sequence

from games.matches.domain.table import Table

FOR_BEATING, FOR_A_TIE = 12, 6


def from_cards(cards_left: Sequence[int], winner: int, seat: int) -> float:
    """The mean over the seat's opponents. The winner beats everyone."""
    ranks = [-1 if number == winner else cards for number, cards in enumerate(cards_left)]
    own = ranks.pop(seat)
    return sum(FOR_BEATING * (each > own) + FOR_A_TIE * (each == own) for each in ranks) / len(ranks)


def of(table: Table, number: int) -> float | None:
    """None for a bot, for a match with no winner, and for someone who never came."""
    seat = table.seats[number]
    if table.game is None or table.game.winner is None or seat.bot:
        return None
    # A live round is over in minutes, so a seat there scores even if its tablet was slow to wake.
    if seat.player in table.not_arrived and not (table.in_tournament and table.is_live):
        return None
    if seat.left_at is not None:
        return 0
    return from_cards([len(hand) for hand in table.game.hands], table.game.winner, number)
