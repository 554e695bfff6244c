import pytest

from games import engine
from tests.support.positions import deal_of, hands

DEAL = deal_of("red", ["red-slap blue blue", "green", "purple"], draw="blue")
MOVES = [
    {"seat": 0, "type": "play", "card": "red-slap"},
    {"seat": 0, "type": "slap_result", "times": {"1": 612, "2": None}, "loser": 2, "card": "blue"},
    {"seat": 1, "type": "draw", "card": "blue", "cover": True},
]


def test_a_record_replays_with_no_generator():
    assert hands(engine.replay(DEAL, MOVES)) == ["blue", "blue green", "blue purple"]


@pytest.mark.parametrize(
    ("number", "forgery"),
    [
        (0, {"seat": 1}),
        (0, {"card": "red"}),
        (1, {"card": "swap"}),
        (1, {"loser": 0}),
        (1, {"seat": 1}),
        (2, {"card": "swap"}),
        (2, {"reshuffled": ["blue"]}),
    ],
)
def test_the_first_impossible_move_is_named(number, forgery):
    moves = [move | forgery if place == number else move for place, move in enumerate(MOVES)]

    with pytest.raises(engine.BadRecord, match=f"Move {number} ") as refusal:
        engine.replay(DEAL, moves)

    assert refusal.value.move == number


def test_a_deal_must_hold_the_whole_deck():
    with pytest.raises(engine.BadRecord, match="104"):
        engine.replay(DEAL | {"top": "swap"}, [])


def test_time_up_replays_only_for_someone_with_the_fewest_cards():
    assert engine.replay(DEAL, [*MOVES, {"type": "time_up", "winner": 0}]).winner == 0
    with pytest.raises(engine.BadRecord, match="Move 3 "):
        engine.replay(DEAL, [*MOVES, {"type": "time_up", "winner": 1}])
