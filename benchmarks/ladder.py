"""Each bot against weaker ones, with seats rotated and slap losers drawn by lot. Then their speed.

With --search, it measures searchers, and players that see all hands, which takes about an hour.
"""

import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from benchmarks import searching
from games import bots, engine
from games.bots import self_play
from swapsite.cli.simulate import tally

GAMES = 10_000
# A bot, its rivals, and the share of games that it should win. Against medium, that is the least whose
# 95% interval lies above an even share.
RUNGS = [
    ("hard", ["medium"], 0.51),
    ("hard", ["medium"] * 3, 0.26),
    ("hard", ["easy"], 0.70),
    ("hard", ["easy"] * 3, 0.45),
    ("medium", ["easy"], 0.57),
    ("medium", ["easy"] * 3, 0.35),
]


def climb(rung):
    level, rivals, target = rung
    result = tally([level, *rivals], {}, GAMES, seed=1)
    is_met = result.wins[0] / GAMES >= target
    print(
        f"{level} against {len(rivals)} {rivals[0]}: {result.share(0)}, {result.moves / GAMES:.0f} moves a game,"
        f" target {target:.1%} {'met' if is_met else 'MISSED'}",
        flush=True,
    )
    return is_met


def random_moves_a_second():
    chance, moves, began = random.Random(1), 0, time.process_time()
    for _ in range(3000):
        state = engine.begin(engine.shuffle_and_deal(4, chance))
        while state.winner is None:
            if state.phase == "slap":
                state, _move = self_play.settle_by_lot(state, chance)
            else:
                action = chance.choice(engine.legal(state, state.turn))
                state, _move = engine.apply(state, state.turn, action, chance)
            moves += 1
    return moves / (time.process_time() - began)


def slowest_decision_ms():
    chance, times = random.Random(1), []

    def timed(*arguments):
        began = time.process_time()
        action = bots.choose(*arguments)
        times.append(time.process_time() - began)
        return action

    for _ in range(20):
        self_play.play(["hard"] * 10, {}, chance, timed)
    return 1000 * max(times)


if __name__ == "__main__":
    if "--search" in sys.argv:
        sys.exit(searching.main())
    speed, slowest = random_moves_a_second(), slowest_decision_ms()
    print(f"Engine: {speed:,.0f} random moves a second. Slowest hard decision at ten seats: {slowest:.1f} ms")
    with ProcessPoolExecutor() as pool:
        sys.exit(not all([*pool.map(climb, RUNGS), speed >= 100_000, slowest <= 50]))
