import random
import statistics

import pytest

from games import bots, engine
from tests.support.positions import position, random_moves


def choice(game):
    return bots.choose("medium", engine.view(game, 0), random.Random(0))


def test_medium_swaps_for_the_smallest_hand_and_calls_a_color_that_its_old_hand_lacks():
    game = position(top="red", hands=["swap red green blue", "green green green", "purple"])

    assert choice(game) == {"type": "play", "card": "swap", "target": 2, "color": "purple"}


def test_medium_keeps_a_small_hand():
    game = position(top="red", hands=["swap red", "green green green"])

    assert choice(game) == {"type": "play", "card": "red"}


def test_medium_passes_hands_the_way_that_brings_it_the_fewest_cards():
    game = position(top="red", hands=["red-super blue blue", "green green green", "purple"])

    assert choice(game)["direction"] == "left"


def test_medium_beats_easy():
    chance = random.Random(3)

    def choose(view, chance):
        return bots.choose("easy" if view["you"] else "medium", view, chance)

    deals = (engine.begin(engine.shuffle_and_deal(4, chance)) for _ in range(500))
    winners = [list(random_moves(game, chance, choose))[-1][0].winner for game in deals]

    assert winners.count(0) / len(winners) > 0.3


@pytest.mark.parametrize(("level", "usual"), [("easy", 900), ("medium", 550), ("hard", 380)])
def test_reactions_are_human(level, usual):
    chance = random.Random(0)
    times = [bots.reaction_ms(level, chance) for _ in range(2000)]

    assert statistics.median(times) == pytest.approx(usual, rel=0.03)
    assert 150 < min(times) < usual * 0.7 < usual * 1.5 < max(times) < 2000


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_draws_rather_than_hand_over_the_win(level):
    rules = {"may_draw": True, "last_card_acts": True}
    view = engine.view(
        position("red", ["swap", "blue blue"], draw="", discards="green")._replace(rules=rules), 0
    )

    assert bots.choose(level, view, random.Random(0), bots.Memory(view)) == {"type": "draw"}
