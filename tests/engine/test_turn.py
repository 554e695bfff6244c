import random

import pytest

from games import engine
from tests.support.positions import all_cards, hands, offered, play, position

DRAW = {"type": "draw"}


def draw(game):
    return engine.apply(game, game.turn, DRAW, random.Random(0))


def test_a_card_must_match_the_color_not_the_symbol():
    game = position(top="red-slap", hands=["blue-slap red", "green"])

    assert engine.legal(game, 0) == [{"type": "play", "card": "red"}]


def test_whoever_can_play_may_not_draw():
    with pytest.raises(engine.IllegalAction):
        draw(position(top="red", hands=["swap blue", "green"]))


def test_only_the_seat_whose_turn_it_is_may_play():
    game = position(top="red", hands=["red red", "red red"])

    with pytest.raises(engine.NotYourTurn):
        engine.apply(game, 1, {"type": "play", "card": "red"}, random.Random(0))


def test_a_drawn_card_that_fits_must_be_played():
    game, _ = draw(position(top="red", hands=["blue", "green"], draw="red green"))

    assert engine.legal(game, 0) == [{"type": "play", "card": "red"}]


def test_a_drawn_card_that_does_not_fit_is_kept():
    game, move = draw(position(top="red", hands=["blue", "green"], draw="purple"))

    assert (hands(game), game.turn) == (["blue purple", "green"], 1)
    assert move == {"seat": 0, "type": "draw", "card": "purple"}


def test_an_empty_pile_is_made_again_from_the_discards_under_the_top():
    game, move = draw(position(top="red", hands=["blue", "green"], draw="", discards="green purple blue"))

    assert sorted(move["reshuffled"]) == ["blue", "green", "purple"]
    assert [move["card"], *game.draw_pile] == move["reshuffled"]
    assert (game.top, game.discards) == ("red", ())


def test_with_nothing_to_draw_the_turn_passes():
    rest = position(top="red", hands=["blue"]).draw_pile
    game = position(top="red", hands=["blue", *(" ".join(rest[seat::9]) for seat in range(9))])

    game, move = draw(game)

    assert (move, game.turn) == ({"seat": 0, "type": "draw", "card": None}, 1)
    assert all_cards(game) == sorted(engine.DECK)


def test_switch_color_must_change_the_color():
    game = position(top="red", hands=["red-switch blue", "green green"])

    assert offered(game, "red-switch", "color") == {"green", "blue", "purple"}


def test_after_switch_color_only_the_chosen_color_fits():
    game = position(top="red", hands=["red-switch blue", "red-switch green"])

    assert engine.legal(play(game, "red-switch", color="green"), 1) == [{"type": "play", "card": "green"}]


def test_swap_goes_on_anything_and_may_keep_the_color():
    game = position(top="swap", color="red", hands=["swap blue", "green", "purple"])

    assert offered(game, "swap", "color") == set(engine.COLORS)
    assert offered(game, "swap", "target") == {1, 2}


def test_swap_trades_the_rest_of_the_hand():
    game = position(top="red", hands=["swap blue blue", "green", "purple"])

    game = play(game, "swap", target=2, color="green")

    assert (hands(game), game.color, game.turn) == (["purple", "green", "blue blue"], "green", 1)


@pytest.mark.parametrize(
    ("direction", "after"), [("left", ["purple", "blue", "green"]), ("right", ["green", "purple", "blue"])]
)
def test_super_swap_passes_every_hand_and_play_still_goes_left(direction, after):
    game = position(top="red", hands=["red-super blue", "green", "purple"])

    game = play(game, "red-super", direction=direction)

    assert (hands(game), game.turn) == (after, 1)


def test_everyone_but_the_player_races_to_slap():
    game = play(position(top="red", hands=["red-slap blue", "green", "purple"]), "red-slap")

    assert [engine.legal(game, seat) for seat in range(3)] == [[], [{"type": "slap"}], [{"type": "slap"}]]
    assert engine.apply(game, 1, {"type": "slap", "ms": 300}, random.Random(0)) == (game, None)


def test_the_last_to_slap_takes_a_card():
    game = play(position(top="red", hands=["red-slap blue blue", "green", "purple"]), "red-slap")

    game, move = engine.settle_slap(game, {"loser": 2, "times": {}}, random.Random(0))

    assert (hands(game), game.turn) == (["blue", "green", "blue purple"], 1)
    assert move == {"seat": 0, "type": "slap_result", "loser": 2, "times": {}, "card": "blue"}


def test_giving_the_last_card_away_wins():
    game = play(position(top="red", hands=["red-slap blue", "green"]), "red-slap")

    game, _ = engine.settle_slap(game, {"loser": 1, "times": {}}, random.Random(0))

    assert (game.phase, game.winner) == ("over", 0)


@pytest.mark.parametrize("card", ["red", "swap", "red-super", "red-switch", "red-slap"])
def test_a_last_card_wins_at_once_and_asks_nothing(card):
    game = position(top="red", hands=[card, "green", "blue"])
    assert engine.legal(game, 0) == [{"type": "play", "card": card}]

    game = play(game, card)

    assert (game.phase, game.winner, hands(game)) == ("over", 0, ["", "green", "blue"])


def test_when_time_is_called_the_fewest_cards_wins_and_a_lot_settles_a_tie():
    game = position(top="red", hands=["red", "green green", "blue"])

    endings = [engine.call_time(game, random.Random(seed)) for seed in range(20)]

    assert {(end.phase, end.winner, move["winner"]) for end, move in endings} == {
        ("over", 0, 0),
        ("over", 2, 2),
    }
