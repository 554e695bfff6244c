import random
from functools import partial

import pytest

from games import engine
from games.lib.refusals import Refusal
from games.matches.domain import attendance, host_controls, pace, seating
from tests.support.refusals import refused
from tests.support.tables import Sitting

# Everyone has a real choice on each of their first turns.
HANDS = ["red red red-switch blue", "red red red-switch green", "red red red-switch purple"]
DAY = 86_400


def test_the_server_makes_every_move_that_has_no_alternative():
    sitting = Sitting.dealt("red", [HANDS[0], "blue blue", "red green", HANDS[2]], draw="red", pace="async")

    sitting.play(0, "red")

    assert [(move["seat"], move["type"]) for move in sitting.table.moves] == [
        (0, "play"),
        (1, "draw"),
        (1, "play"),
        (2, "play"),
    ]
    assert not any("cover" in move for move in sitting.table.moves)


@pytest.mark.parametrize("seed", range(20))
def test_an_async_match_only_ever_waits_for_a_real_choice(seed):
    sitting, chance = Sitting(2, ["easy", "medium"], seed, pace="async"), random.Random(seed)
    sitting.present.clear()
    sitting.do(seating.start)

    while not sitting.table.has_ended:
        turn = sitting.table.state.turn
        choices = sitting.view(turn)["legal"]
        assert (turn < 2, len(choices) > 1) == (True, True)
        sitting.act(turn, chance.choice(choices))

    assert engine.replay(sitting.table.deal, sitting.table.moves) == sitting.table.state


def test_a_live_match_that_everyone_leaves_goes_on_over_days_and_can_go_live_again():
    sitting = Sitting.dealt("red", HANDS, live_turn_seconds=15)
    sitting.present.clear()
    sitting.wait(119)
    assert (sitting.view(0)["pace"], sitting.view(0)["seats"][0]["covered"]) == ("live", True)

    sitting.wait(1)
    view = sitting.view(0)
    assert (view["pace"], view["turn_seconds"], view["seats"][0]["covered"], view["version"]) == (
        "async",
        DAY,
        False,
        0,
    )

    sitting.wait(3 * DAY)
    sitting.play(0, "red")
    sitting.present = {0, 1, 2}
    sitting.do(partial(pace.switch, pace="live"))
    sitting.wait(14)
    assert (sitting.view(0)["turn_seconds"], sitting.table.version) == (15, 1)


def test_turning_async_settles_an_open_round_and_blames_nobody():
    sitting = Sitting.dealt("red", ["red-slap blue blue", *HANDS[1:]])
    sitting.play(0, "red-slap")
    sitting.wait(0.5)
    sitting.slap(1, 400)

    sitting.do(partial(pace.switch, pace="async"))

    assert sitting.last["times"] == {"1": 400}


def test_at_a_public_table_a_cover_plays_only_the_overdue_turn():
    sitting = Sitting.dealt("red", HANDS, pace="async", visibility="public")

    sitting.wait(DAY)

    assert [move["seat"] for move in sitting.table.moves if "cover" in move] == [0]
    assert not sitting.view(0)["seats"][0]["covered"]


def test_at_a_private_table_only_once_another_player_asks():
    sitting = Sitting.dealt("red", HANDS, pace="async")
    ask = partial(host_controls.hand_to_cover, asker=2, number=0)
    with refused("illegal", "still has time"):
        sitting.do(ask)
    sitting.wait(5 * DAY)
    assert sitting.table.version == 0

    sitting.do(ask)

    assert [move["seat"] for move in sitting.table.moves if "cover" in move] == [0]
    with refused("illegal"):
        sitting.do(ask)


def test_the_host_hands_only_an_absent_players_seat_to_a_cover():
    sitting = Sitting.dealt("red", HANDS)
    sitting.play(0, "red")
    with refused("illegal", "is here"):
        sitting.do(partial(host_controls.hand_to_cover, asker=0, number=1))
    sitting.present.remove(1)
    with refused("forbidden"):
        sitting.do(partial(host_controls.hand_to_cover, asker=2, number=1))

    sitting.do(partial(host_controls.hand_to_cover, asker=0, number=1))
    sitting.wait(1)

    assert (sitting.last["seat"], sitting.last["cover"]) == (1, True)


def test_a_pause_stops_clocks_and_moves_and_gives_the_whole_turn_back():
    sitting = Sitting.dealt("red", HANDS)
    sitting.wait(29)
    sitting.do(pace.pause)
    sitting.wait(600)
    assert (sitting.view(0)["legal"], sitting.view(0)["deadline_in_ms"]) == ([], None)
    with refused("illegal", "paused"):
        sitting.play(0, "red")

    sitting.do(pace.unpause)
    sitting.wait(29)

    assert sitting.table.version == 0


def test_a_pause_cannot_stall_a_table():
    sitting = Sitting.dealt("red", HANDS)
    sitting.do(pace.pause)

    sitting.wait(15 * 60)

    assert sitting.view(0)["legal"]


def test_a_head_start_comes_off_the_time_and_is_set_between_rounds():
    sitting = Sitting.dealt("red", ["red-slap blue blue", *HANDS[1:]])
    sitting.do(partial(host_controls.set_head_start, seat=1, ms=400))
    sitting.play(0, "red-slap")
    with refused("illegal", "slap round"):
        sitting.do(partial(host_controls.set_head_start, seat=1, ms=0))
    sitting.wait(0.8)

    sitting.slap(1, 700)
    sitting.slap(2, 400)

    assert (sitting.last["times"], sitting.last["loser"]) == ({"1": 300, "2": 400}, 2)
    assert sitting.view(2)["seats"][1]["head_start_ms"] == 400


def test_the_host_cannot_get_out_of_a_round_by_switching_pace():
    sitting = Sitting.dealt("red", ["red red blue", "red-slap green green", HANDS[2]])
    sitting.play(0, "red")
    sitting.play(1, "red-slap")

    sitting.do(partial(pace.switch, pace="async"))

    assert (sitting.table.moves[2]["times"], sitting.table.moves[2]["loser"]) == ({"0": None}, 0)


def test_over_days_another_person_hosts_once_two_are_there():
    sitting = Sitting.dealt("red", HANDS, pace="async")
    hosts = []

    for sitting.present in ({1}, {1, 2}, {1}, {0}):
        sitting.do()
        hosts.append(sitting.table.host)

    assert hosts == [0, 1, 1, 0]


def test_a_pause_lasts_its_fifteen_minutes_though_everyone_steps_away():
    sitting = Sitting.dealt("red", HANDS)
    sitting.do(pace.pause)
    sitting.present.clear()

    sitting.wait(14 * 60 + 59)
    assert (sitting.table.is_live, sitting.view(0)["paused"]) == (True, True)
    sitting.wait(1)
    assert (sitting.table.is_live, sitting.view(0)["paused"]) == (False, False)


@pytest.mark.parametrize(("chosen", "patience"), [("async", 3 * DAY), ("live", 300)])
def test_with_no_clock_anyone_can_hand_a_stalled_seat_to_a_cover_until_its_player_is_back(chosen, patience):
    sitting = Sitting.dealt("red", HANDS, pace=chosen, live_turn_seconds=None, async_turn_seconds=None)
    ask = partial(host_controls.hand_to_cover, asker=2, number=0)
    sitting.wait(patience - 1)
    with pytest.raises(Refusal):
        sitting.do(ask)
    sitting.wait(1)

    sitting.do(ask)
    sitting.wait(1)

    assert (sitting.table.moves[0]["cover"], sitting.view(2)["seats"][0]["covered"]) == (True, True)
    sitting.do(lambda table, moment: attendance.resume(table, 0, moment))
    assert not sitting.view(2)["seats"][0]["covered"]
