"""Decides whether a puzzle is sound, by its own copy of the rules. It imports nothing of the site."""

from functools import cache

COLORS = ("red", "blue", "green", "purple")


def _parts(card):
    if card == "swap":
        return None, "swap"
    color, _, kind = card.partition("-")
    return color, kind or "plain"


def _without(hand, card):
    return hand[: hand.index(card)] + hand[hand.index(card) + 1 :]


def _with(hands, seat, hand):
    return (*hands[:seat], tuple(sorted(hand)), *hands[seat + 1 :])


def _fits(card, color):
    return _parts(card)[0] in (None, color)


def _plays(hands, seat, card, color):
    """For each way to play the card, all the ways in which chance can then fall."""
    kind, seats = _parts(card)[1], len(hands)
    hands = _with(hands, seat, _without(hands[seat], card))
    others = [each for each in range(seats) if each != seat]
    if not hands[seat] or kind == "plain":
        return [[(hands, color)]]
    if kind == "switch":
        return [[(hands, new)] for new in COLORS if new != color]
    if kind == "super":
        return [[(tuple(hands[(each - way) % seats] for each in range(seats)), color)] for way in (1, -1)]
    if kind == "swap":
        return [
            [(_with(_with(hands, seat, hands[other]), other, hands[seat]), new)]
            for other in others
            for new in COLORS
        ]
    return [
        [
            (_with(_with(hands, seat, _without(hands[seat], given)), loser, (*hands[loser], given)), color)
            for loser in others
            for given in set(hands[seat])
        ]
    ]


def _turns(hands, color, pile, seat):
    """Like `_plays`, for a whole turn, and with the draw pile that is left."""
    fitting = {card for card in hands[seat] if _fits(card, color)}
    if not fitting:
        assert pile, "This line needs a reshuffle."
        drawn, pile = pile[0], pile[1:]
        hands = _with(hands, seat, (*hands[seat], drawn))
        if not _fits(drawn, color):
            return [[(hands, color, pile)]]
        fitting = {drawn}
    return [[(*end, pile) for end in way] for card in fitting for way in _plays(hands, seat, card, color)]


@cache
def _is_sure(hands, color, pile, seat, turns):
    if () in hands:
        return hands[0] == ()
    if turns == 0:
        return False
    ways = _keeps_the_win(hands, color, pile, seat, turns)
    return any(ways) if seat == 0 else all(ways)


def _keeps_the_win(hands, color, pile, seat, turns):
    for way in _turns(hands, color, pile, seat):
        yield all(_is_sure(*end, (seat + 1) % len(hands), turns - (seat == 0)) for end in way)


def first_actions(puzzle, turns=None):
    """For each of seat 0's, whether it is sure to win. The puzzle is as the API lists it."""
    hands = tuple(tuple(sorted(hand)) for hand in puzzle["hands"])
    turns = puzzle["turns"] if turns is None else turns
    return list(_keeps_the_win(hands, puzzle["color"], tuple(puzzle["draw_pile"]), 0, turns))


def is_sound(puzzle):
    wins = first_actions(puzzle)
    return 0 < sum(wins) <= len(wins) / 2
