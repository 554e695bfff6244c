"""The shipped puzzles, the generator, and how a player's moves are judged."""

import hashlib
import json
import random
from collections import Counter
from datetime import date, timedelta
from itertools import permutations

import msgspec
import pytest

from games import engine
from games.lib.refusals import Refusal
from games.puzzles import collection, generator, judging, progress
from games.puzzles.ideas import IDEAS
from games.puzzles.puzzle import Puzzle
from games.puzzles.solver import OutOfBounds, Position, Solver
from tests.puzzles import soundness

pytestmark = pytest.mark.no_cover
LISTED = msgspec.to_builtins(collection.all_puzzles())


def puzzle_of(hands, turns, draw="green green green green"):
    cards = tuple(tuple(sorted(hand.split())) for hand in hands)
    return Puzzle("p999", cards, "red", "red", tuple(draw.split()), turns)


def play(card, **choices):
    return {"type": "play", "card": card, **choices}


def test_every_puzzle_is_sound_and_cannot_be_won_sooner():
    assert [each["id"] for each in LISTED if not soundness.is_sound(each)] == []
    longer = [each for each in LISTED if each["turns"] > 1]
    assert [each["id"] for each in longer if any(soundness.first_actions(each, each["turns"] - 1))] == []


@pytest.mark.parametrize(
    ("hands", "turns"),
    [
        (["red red", "red"], 2),  # They win first.
        (["red red", "blue blue"], 2),  # No move loses.
        (["red-slap red blue", "red-switch green"], 2),  # The wrong card may go, or the colour change.
    ],
)
def test_the_checker_refuses_an_unsound_one(hands, turns):
    assert not soundness.is_sound(msgspec.to_builtins(puzzle_of(hands, turns)))


def test_the_solver_agrees_with_the_checker_on_random_positions():
    chance, found = random.Random(1), Counter()
    for _ in range(300):
        deck = chance.sample(engine.DECK, 21)
        hands = [" ".join(deck[at : at + chance.randint(1, 3)]) for at in range(0, chance.choice([6, 9]), 3)]
        puzzle = puzzle_of(hands, chance.randint(1, 2), " ".join(deck[9:]))
        wins = soundness.first_actions(msgspec.to_builtins(puzzle))

        assert Solver().wins(Position(puzzle.state, puzzle.turns)) == any(wins), puzzle
        found[any(wins)] += 1
    assert min(found[True], found[False]) > 50


def test_the_solver_gives_up_on_a_line_that_needs_a_reshuffle():
    with pytest.raises(OutOfBounds):
        Solver().wins(Position(puzzle_of(["red red", "blue blue"], 2, draw="").state, 2))


def test_there_are_enough_of_each_length_grade_and_idea_and_the_deck_has_their_cards():
    puzzles = collection.all_puzzles()

    assert [each.id for each in puzzles] == [f"p{number:03}" for number in range(1, 401)]
    assert Counter(each.turns for each in puzzles) == generator.WANTED
    assert [each.grade for each in puzzles] == sorted([1, 2, 3, 4, 5] * 80)
    assert {idea for each in puzzles for idea in each.ideas} == set(IDEAS)
    for each in puzzles:
        assert Counter([each.top, *each.draw_pile, *sum(each.hands, ())]) <= Counter(engine.DECK), each.id


def test_an_id_still_means_the_puzzle_that_players_solved():
    positions = [[each[field] for field in ("id", "hands", "color", "turns")] for each in LISTED[:400]]

    assert hashlib.sha256(json.dumps(positions).encode()).hexdigest().startswith("1a6390ebfe1c30ff")


def test_no_two_are_the_same_but_for_colours():
    def recoloured(puzzle, colors):
        new = dict(zip(soundness.COLORS, colors, strict=True))
        parts = [[card.partition("-") for card in hand] for hand in puzzle["hands"]]
        hands = tuple(
            tuple(sorted(new.get(first, first) + kind for first, _, kind in hand)) for hand in parts
        )
        return new[puzzle["color"]], hands, puzzle["turns"]

    shapes = {min(recoloured(each, colors) for colors in permutations(soundness.COLORS)) for each in LISTED}

    assert len(shapes) == len(LISTED)


def test_the_generator_makes_the_shipped_ones_again():
    made = generator.generate(wanted={1: generator.WANTED[1]})

    assert {each.hands for each in made} == {
        each.hands for each in collection.all_puzzles() if each.turns == 1
    }
    assert generator.generate(2, {2: 3}) == generator.generate(2, {2: 3}) != generator.generate(3, {2: 3})


def test_whoever_solves_each_days_puzzle_begins_at_the_easiest_and_never_meets_one_twice():
    solved = {}
    for number in range(365):
        puzzle = progress.of_the_day(date(2027, 1, 1) + timedelta(number), solved)
        solved[puzzle.id] = puzzle.grade

    assert len(solved) == 365
    assert list(solved.values())[:20] == [1] * 10 + [2] * 10


def test_following_the_hints_solves_any_puzzle():
    for puzzle in collection.all_puzzles()[::10]:
        actions = []
        while judging.judge(puzzle, actions).status == "playing":
            actions.append(judging.hint(puzzle, actions)[1])

        assert judging.judge(puzzle, actions).status == "solved", puzzle.id


def test_every_first_move_that_keeps_the_win_counts_and_every_other_is_played_out_to_a_failure():
    for puzzle, listed in list(zip(collection.all_puzzles(), LISTED, strict=True))[::10]:
        verdicts = [judging.judge(puzzle, [action]) for action in engine.legal(puzzle.state, 0)]
        failed = [each for each in verdicts if each.status == "failed"]

        assert len(failed) == soundness.first_actions(listed).count(False), puzzle.id
        assert all(each.position.is_final and not each.position.is_won for each in failed)


def test_a_slap_gives_away_the_card_that_the_player_needed():
    verdict = judging.judge(puzzle_of(["red-slap red blue", "blue blue"], 2), [play("red-slap")])

    assert (verdict.status, verdict.steps[1].move["card"]) == ("failed", "red")


@pytest.mark.parametrize(
    ("actions", "words"), [([play("blue")], "not allowed"), ([play("red-slap")] * 2, "is over")]
)
def test_an_action_that_cannot_be_played_is_refused(actions, words):
    with pytest.raises(Refusal) as refused:
        judging.judge(puzzle_of(["red-slap blue", "blue blue"], 1), actions)

    assert words in refused.value.message
