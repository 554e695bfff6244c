import pytest

from tests.support.refusals import refused
from tests.support.tables import Sitting

RED = {"type": "play", "card": "red"}


@pytest.fixture
def sitting():
    return Sitting.dealt("red", ["red red swap blue", "red red green", "purple"])


def test_a_repeated_id_changes_nothing_even_though_it_is_stale_by_then(sitting):
    sitting.act(0, RED, action_id="a")
    before = sitting.table

    sitting.act(0, RED, version=0, action_id="a")

    assert sitting.table is before


def test_two_seats_may_use_the_same_id(sitting):
    sitting.act(0, RED, action_id="a")
    sitting.act(1, RED, action_id="a")

    assert sitting.table.version == 2


def test_stale_comes_before_not_your_turn_which_comes_before_illegal(sitting):
    with refused("stale"):
        sitting.act(1, {"type": "draw"}, version=7)
    with refused("not_your_turn"):
        sitting.act(1, {"type": "draw"})
    with refused("illegal"):
        sitting.act(0, {"type": "draw"})


@pytest.mark.parametrize(
    ("action", "saying"),
    [
        ({"type": "play", "card": "green"}, "not in your hand"),
        ({"type": "play", "card": "blue"}, "wrong colour"),
        ({"type": "play", "card": "swap", "target": 0, "color": "red"}, "those choices"),
        ({"type": "play", "card": "red", "color": "red"}, "those choices"),
        ({"type": "choose_color", "color": "red"}, "chosen already"),
        ({"type": "draw"}, "must play"),
    ],
)
def test_an_illegal_action_is_told_why(sitting, action, saying):
    with refused("illegal", saying):
        sitting.act(0, action)


def test_a_refused_action_does_not_use_up_its_id(sitting):
    with refused("illegal"):
        sitting.act(0, {"type": "draw"}, action_id="a")

    sitting.act(0, RED, action_id="a")

    assert sitting.table.version == 1


def test_nothing_can_be_played_before_the_deal_or_after_the_end():
    with refused("illegal", "not been dealt"):
        Sitting(2).act(0, RED)
    sitting = Sitting.dealt("red", ["red", "red"])
    sitting.act(0, RED)
    with refused("illegal", "over"):
        sitting.act(1, RED)
