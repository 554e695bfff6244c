"""Makes puzzles.json from a seed: `python -m games.puzzles.generator > puzzles.json`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import permutations

import msgspec
from msgspec.structs import replace

from games import engine
from games.engine.cards import COLOR_OF, KIND_OF
from games.puzzles import grading
from games.puzzles.puzzle import Puzzle
from games.puzzles.solver import OutOfBounds, Position, Solver

SEED = 1
WANTED = {1: 5, 2: 150, 3: 185, 4: 60}  # By the number of turns.
GRADES = 5
MOST_CARDS = {1: 4, 2: 7, 3: 8, 4: 8}  # In all hands together.
LONGEST_PILE = 6
MOST_POSITIONS = 1500  # So that the server judges any move at once.
LARGEST_SHARE_OF_AN_IDEA = 0.25
_PLAIN = [card for card in engine.DECK if KIND_OF[card] == "plain"]
# Fewer plain cards than the deck has, since they leave nothing to decide.
_HAND_CARDS = [card for card in engine.DECK if KIND_OF[card] != "plain"] + _PLAIN[::2]


def generate(seed: int = SEED, wanted: Mapping[int, int] = WANTED) -> list[Puzzle]:
    """Easiest first."""
    chance = random.Random(seed)
    found = [each for turns, count in wanted.items() for each in _varied(turns, count, chance)]
    found.sort(key=lambda each: each[0])
    return [
        replace(puzzle, id=f"p{place + 1:03}", grade=1 + place * GRADES // len(found))
        for place, (_difficulty, puzzle) in enumerate(found)
    ]


def without_colors(puzzle: Puzzle) -> object:
    """The same for two puzzles whose hands differ only in which colour is which."""
    others = [color for color in engine.COLORS if color != puzzle.color]
    return min(
        tuple(
            tuple(sorted((order.index(COLOR_OF[card]), KIND_OF[card]) for card in hand))
            for hand in puzzle.hands
        )
        for order in ([None, puzzle.color, *rest] for rest in permutations(others))
    )


def _varied(turns: int, count: int, chance: random.Random) -> Iterator[tuple[float, Puzzle]]:
    """With the difficulty of each. The only way to win in one turn is a SLAP, so that cannot surprise."""
    seen, by_idea = set(), Counter[str]()
    while by_idea.total() < count:
        puzzle = _random_position(turns, chance)
        if without_colors(puzzle) in seen or not (solver := _solve(puzzle)):
            continue
        start = Position(puzzle.state, turns)
        idea = grading.idea_of(start, solver.best(start))
        is_fresh = idea and by_idea[idea] < count * LARGEST_SHARE_OF_AN_IDEA
        if idea and (turns == 1 or (is_fresh and grading.is_surprising(start, solver))):
            seen.add(without_colors(puzzle))
            by_idea[idea] += 1
            needed = puzzle.draw_pile[: LONGEST_PILE - solver.smallest_pile]
            chosen = replace(puzzle, draw_pile=needed, ideas=grading.ideas(start, solver))
            yield grading.difficulty(start, solver), chosen


def _random_position(turns: int, chance: random.Random) -> Puzzle:
    while True:
        sizes = [chance.randint(2, 4), *(chance.randint(1, 4) for _ in range(chance.randint(1, 2)))]
        if sum(sizes) <= MOST_CARDS[turns]:
            break
    cards = iter(chance.sample(_HAND_CARDS, sum(sizes)))
    hands = tuple(tuple(sorted(next(cards) for _ in range(size))) for size in sizes)
    color = chance.choice(engine.COLORS)
    return Puzzle("", hands, color, color, tuple(chance.sample(_PLAIN[::3], LONGEST_PILE)), turns)


def _solve(puzzle: Puzzle) -> Solver | None:
    """Only if the puzzle is sound, and cannot be won sooner."""
    start, solver = Position(puzzle.state, puzzle.turns), Solver(MOST_POSITIONS)
    if len(engine.legal(start.state, 0)) < 2:
        return None
    with suppress(OutOfBounds):
        is_exact = not solver.wins(start._replace(turns_left=puzzle.turns - 1)) and solver.wins(start)
        if is_exact and grading.winning_share(start, solver) <= 0.5:
            return solver
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    lines = (msgspec.json.encode(puzzle).decode() for puzzle in generate(parser.parse_args().seed))
    print("[\n" + ",\n".join(lines) + "\n]")
