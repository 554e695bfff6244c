import random
from collections import Counter

import pytest

from games import engine
from tests.support.positions import deal_of, hands


def test_the_deck():
    copies = Counter(engine.DECK)

    assert len(engine.DECK) == 104
    assert copies["swap"] == 16
    for color in engine.COLORS:
        assert [copies[color + kind] for kind in ("", "-slap", "-switch", "-super")] == [12, 4, 4, 2]


@pytest.mark.parametrize("seats", range(2, 11))
def test_everyone_gets_ten_cards(seats):
    deal = engine.shuffle_and_deal(seats, random.Random(1))

    assert [len(hand) for hand in deal["hands"]] == [10] * seats
    assert len(deal["draw_pile"]) == 103 - 10 * seats


@pytest.mark.parametrize("seats", [1, 11])
def test_other_table_sizes_are_refused(seats):
    with pytest.raises(engine.RuleError, match="2 to 10"):
        engine.shuffle_and_deal(seats, random.Random(1))


def test_the_dealer_is_drawn_by_lot():
    assert {engine.shuffle_and_deal(4, random.Random(seed))["dealer"] for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize("top", ["blue", "blue-slap", "blue-switch", "blue-super"])
def test_the_first_card_only_sets_the_color(top):
    game = engine.begin(deal_of(top, ["red", "green", "purple"]) | {"dealer": 1})

    assert (game.phase, game.color, game.turn) == ("turn", "blue", 2)
    assert hands(game) == ["red", "green", "purple"]


def test_a_first_swap_lets_the_dealer_choose_the_color():
    game = engine.begin(deal_of("swap", ["red", "green", "purple"]) | {"dealer": 1})
    assert [action["color"] for action in engine.legal(game, 1)] == list(engine.COLORS)

    game, _ = engine.apply(game, 1, {"type": "choose_color", "color": "green"}, random.Random(0))

    assert (game.phase, game.color, game.turn) == ("turn", "green", 2)
