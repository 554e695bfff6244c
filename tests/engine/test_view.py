from games import engine
from tests.support.positions import position


def test_a_spectator_sees_counts_and_no_hand():
    seen = engine.view(position(top="red", hands=["red blue", "green"]), None)

    assert (seen["you"], seen["hand"], seen["legal"], seen["hand_sizes"]) == (None, [], [], [2, 1])


def test_only_the_drawer_sees_a_drawn_card_and_nobody_the_new_pile():
    move = {"seat": 0, "type": "draw", "card": "blue", "reshuffled": ["blue", "red"]}

    assert engine.seen_by(move, 0) == {"seat": 0, "type": "draw", "card": "blue", "reshuffled": True}
    assert (
        engine.seen_by(move, 1)
        == engine.seen_by(move, None)
        == {"seat": 0, "type": "draw", "reshuffled": True}
    )


def test_only_the_two_seats_concerned_see_a_given_card():
    move = {"seat": 0, "type": "slap_result", "times": {"1": 300, "2": None}, "loser": 2, "card": "blue"}

    assert ["card" in engine.seen_by(move, seat) for seat in (0, 1, 2, None)] == [True, False, True, False]


def test_everyone_sees_a_play_whole():
    move = {"seat": 0, "type": "play", "card": "swap", "target": 1, "color": "red", "cover": True}

    assert engine.seen_by(move, None) == move
