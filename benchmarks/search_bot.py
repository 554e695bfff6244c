"""The alternative to the hard bot's tuned weights: search over deals that agree with its memory.

Each action is played out to the end, on the same deals, until the decision has used 50 ms of CPU.
"""

import random
import time
from collections import Counter

from games import bots, engine
from games.bots import self_play
from games.bots.memory import KNOWN
from swapsite.cli.simulate import Results

BUDGET_SECONDS = 0.05
# Who is measured, whether they see all hands, their rivals, and the number of games.
TRIALS = [
    ("search", False, ["hard"], 300),
    ("search", True, ["easy"] * 3, 300),
    ("search", False, ["medium"], 300),
    ("search", False, ["easy"], 400),
    ("search", False, ["easy"] * 3, 400),
]


def imagine(view, memory, chance):
    """A state that the seat cannot tell from the real one. The fussiest slots choose first."""
    left = Counter(memory.unplaced())
    hands = [[min(slot) for slot in hand if len(slot) == 1] for hand in memory.hands]
    unknown_slots = [(slot, seat) for seat, hand in enumerate(memory.hands) for slot in hand if len(slot) > 1]
    for slot, seat in sorted(unknown_slots, key=lambda each: len(each[0])):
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


def search(view, chance, memory):
    """It assumes that it will go on as a medium bot, against easy ones."""
    if len(view["legal"]) == 1:
        return view["legal"][0]
    you, won, stop_at = view["you"], Counter(), time.process_time() + BUDGET_SECONDS
    seats = ["medium" if seat == you else "easy" for seat in range(len(view["hand_sizes"]))]
    # The medium bot's choice comes first, and wins a tie.
    actions = sorted(view["legal"], key=bots.choose("medium", view, chance).__ne__)
    while time.process_time() < stop_at:
        state, seed = imagine(view, memory, chance), chance.random()
        for number, action in enumerate(actions):
            luck = random.Random(seed)
            won[number] += self_play.play_on(engine.apply(state, you, action, luck)[0], seats, luck)[0] == you
    return actions[max(range(len(actions)), key=won.__getitem__)]


def wins(player, sees_all, rivals, you, chance):
    seats = [*rivals[:you], player, *rivals[you:]]
    state = engine.begin(engine.shuffle_and_deal(len(seats), chance))
    memories = {
        seat: bots.Memory(engine.view(state, seat))
        for seat, who in enumerate(seats)
        if who in ("hard", "search")
    }
    for _ in range(self_play.MOST_MOVES):
        if state.winner is not None:
            break
        if state.phase == "slap":
            state, move = self_play.settle_by_lot(state, chance)
        else:
            if sees_all:
                memories[you].hands = [[KNOWN[card] for card in hand] for hand in state.hands]
            who, given = seats[state.turn], (engine.view(state, state.turn), chance, memories.get(state.turn))
            action = search(*given) if who == "search" else bots.choose(who, *given)
            state, move = engine.apply(state, state.turn, action, chance)
        for seat, memory in memories.items():
            memory.observe(engine.seen_by(move, seat), engine.view(state, seat))
    return state.winner == you


def main():
    for player, sees_all, rivals, games in TRIALS:
        chance = random.Random(1)
        won = sum(wins(player, sees_all, rivals, game % (len(rivals) + 1), chance) for game in range(games))
        share = Results(Counter({0: won}), games, 0).share(0)
        print(f"{player}{', seeing all,' * sees_all} against {len(rivals)} {rivals[0]}: {share}", flush=True)
