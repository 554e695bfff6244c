"""Finds the hard bot's weights by policy gradient, in self-play and in games against easy and medium bots.

Usage: benchmarks/tune_bot duel|crowd GAMES. It goes on from the weights in the file, and rewrites them.
"""

import json
import math
import random
import sys
from collections import defaultdict
from pathlib import Path

from games import bots
from games.bots import hard, self_play

FILE = Path(hard.__file__).with_name("weights.json")
BATCH, FIRST_STEP, MOST_MOVES = 100, 0.08, 250
RIVALS = ["easy"] * 7 + ["medium"] * 2 + ["hard"]  # In self-play every seat learns, so it is drawn least.
DISCOUNT = 0.99  # For each later choice. A bot that did not prefer quick wins would drag games out.


def exploring(weights, choices):
    """A chooser that samples by score, and notes for each choice what would make it likelier."""

    def choose(level, view, chance, memory):
        if level != "hard" or len(view["legal"]) == 1:
            return bots.choose(level, view, chance)
        prospects = hard.prospects(view, memory)
        scores = [hard.score(features, weights) for features in prospects]
        best = max(scores)
        odds = [math.exp(score - best) for score in scores]
        total, (chosen,) = sum(odds), chance.choices(range(len(odds)), odds)
        pulls = [(number == chosen) - each / total for number, each in enumerate(odds)]
        position = tuple(min(size, 4) for size in (len(view["hand"]), min(view["hand_sizes"])))
        choices[view["you"]].append(
            (position, [pair for pair in zip(pulls, prospects, strict=True) if abs(pair[0]) > 0.01])
        )
        return view["legal"][chosen]

    return choose


def learn(choices, reward, usual, gradient):
    """Pulls toward the choices of one seat that did better than is usual from their positions."""
    for position, pulls in reversed(choices):
        surprise = reward - usual[position]
        usual[position] += surprise / 500
        for pull, features in pulls:
            for name, value in features.items():
                gradient[name] += surprise * pull * value
        reward *= DISCOUNT


def main(kind, games):
    weights, chance = defaultdict(float, hard.WEIGHTS[kind]), random.Random(f"tuning {kind} {games}")
    spread, usual, batches = (
        defaultdict(float),
        {rival: defaultdict(lambda: 0.25) for rival in RIVALS},
        games // BATCH,
    )
    for batch in range(batches):
        gradient = defaultdict(float)
        for _ in range(BATCH):
            rival, choices = chance.choice(RIVALS), defaultdict(list)
            seats = ["hard"] + [rival] * (1 if kind == "duel" else 3)
            rules = {"hand_size": chance.choice([4, 6, 10])}
            winner, _moves = self_play.play(seats, rules, chance, exploring(weights, choices), MOST_MOVES)
            for seat, made in choices.items():
                learn(made, seat == winner, usual[rival], gradient)
        for name, value in gradient.items():
            spread[name] += (value**2 - spread[name]) / min(batch + 1, 30)
            weights[name] += FIRST_STEP * (1 - batch / batches) * value / (spread[name] ** 0.5 + 0.2)
    found = {name: round(weight, 2) for name, weight in sorted(weights.items()) if abs(weight) >= 0.01}
    FILE.write_text(json.dumps(json.loads(FILE.read_text()) | {kind: found}, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
