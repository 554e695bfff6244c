"""The alternative to the hard bot's tuned weights: search over deals that agree with its memory.

Each action is played out to the end, on the same deals, until the decision has used 50 ms of CPU.
"""

import random
import time
from collections import Counter

from games import bots, engine
from games.bots import arena

BUDGET_SECONDS = 0.05


def imagine(view, memory, chance):
    """A state that the seat cannot tell from the real one. The fussiest slots choose first."""
    left = Counter(memory.unplaced())
    hands = [[min(slot) for slot in hand if len(slot) == 1] for hand in memory.hands]
    unsure = [(slot, seat) for seat, hand in enumerate(memory.hands) for slot in hand if len(slot) > 1]
    for slot, seat in sorted(unsure, key=lambda each: len(each[0])):
        card = chance.choice([card for card in left.elements() if card in slot] or list(left.elements()))
        left[card] -= 1
        hands[seat].append(card)
    pile = list(left.elements())
    chance.shuffle(pile)
    discards = Counter(engine.DECK) - Counter(
        [view["top"], *pile, *(card for hand in hands for card in hand)]
    )
    return engine.State(
        tuple(tuple(sorted(hand)) for hand in hands),
        tuple(pile),
        tuple(discards.elements()),
        *(view[name] for name in ("top", "color", "phase", "turn")),
    )


def choose(level, view, chance, memory):
    """For `arena.play`. It assumes that it will go on as a medium bot, against easy ones."""
    if level != "hard" or len(view["legal"]) == 1:
        return bots.choose(level, view, chance)
    you, wins, stop_at = view["you"], Counter(), time.process_time() + BUDGET_SECONDS
    seats = ["medium" if seat == you else "easy" for seat in range(len(view["hand_sizes"]))]
    # The medium bot's choice comes first, and wins a tie.
    actions = sorted(view["legal"], key=bots.choose("medium", view, chance).__ne__)
    while time.process_time() < stop_at:
        state, seed = imagine(view, memory, chance), chance.random()
        for number, action in enumerate(actions):
            luck = random.Random(seed)
            wins[number] += arena.play_on(engine.apply(state, you, action, luck)[0], seats, luck)[0] == you
    return actions[max(range(len(actions)), key=wins.__getitem__)]
