"""Writes a position as a line of text, and plays random games."""

import random
from collections import Counter

from games import engine
from games.bots import easy, self_play
from games.engine.cards import COLOR_OF


def position(top, hands, *, color=None, turn=0, draw=None, discards=""):
    """Cards that are not named go to the draw pile, unless `draw` names that too."""
    hands = tuple(tuple(sorted(hand.split())) for hand in hands)
    named = Counter([top, *discards.split(), *(card for hand in hands for card in hand)])
    rest = tuple((Counter(engine.DECK) - named).elements())
    return engine.State(
        hands=hands,
        draw_pile=rest if draw is None else tuple(draw.split()),
        discards=tuple(discards.split()),
        top=top,
        color=color or COLOR_OF[top],
        phase="turn",
        turn=turn,
    )


def deal_of(top, hands, *, draw=""):
    """A whole deal in which seat 0 starts, unless a SWAP is turned up. `draw` is the top of the pile."""
    rest = Counter(position(top, hands).draw_pile) - Counter(draw.split())
    return {
        "dealer": len(hands) - 1,
        "hands": [hand.split() for hand in hands],
        "top": top,
        "draw_pile": [*draw.split(), *rest.elements()],
    }


def play(state, card, **choices):
    return engine.apply(state, state.turn, {"type": "play", "card": card, **choices}, random.Random(0))[0]


def hands(state):
    return [" ".join(hand) for hand in state.hands]


def offered(state, card, choice):
    return {action[choice] for action in engine.legal(state, state.turn) if action.get("card") == card}


def all_cards(state):
    return sorted([state.top, *state.draw_pile, *state.discards, *(c for hand in state.hands for c in hand)])


def random_moves(state, chance, choose=easy.choose):
    """Yields each state and the move that led to it, to the end. Slap losers are drawn by lot."""
    while state.phase != "over":
        if state.phase == "slap":
            state, move = self_play.settle_by_lot(state, chance)
        else:
            state, move = engine.apply(
                state, state.turn, choose(engine.view(state, state.turn), chance), chance
            )
        yield state, move
