from datetime import timedelta

import pytest

from tests.support.refusals import refused
from tests.support.tables import Sitting

HANDS = ["red-slap blue blue", "red green", "red purple"]


@pytest.fixture
def sitting():
    return Sitting.dealt("red", HANDS)


def test_the_slower_reaction_loses_though_it_arrived_first(sitting):
    sitting.play(0, "red-slap")
    sitting.wait(0.5)
    sitting.slap(1, 480)
    sitting.wait(0.4)
    sitting.slap(2, 300)

    assert sitting.last == {
        "seat": 0,
        "type": "slap_result",
        "times": {"1": 480, "2": 300},
        "loser": 1,
        "reason": "slowest",
        "card": "blue",
    }


def test_a_round_has_one_version_and_only_a_racers_first_slap_counts(sitting):
    sitting.play(0, "red-slap")
    sitting.wait(0.9)
    for player, ms in [(1, 800), (1, 200), (0, 200)]:
        sitting.slap(player, ms)
    assert (sitting.table.version, sitting.view(1)["legal"]) == (1, [])

    sitting.slap(2, 500)

    assert sitting.last["times"] == {"1": 800, "2": 500}


def test_the_round_closes_after_four_seconds_and_a_miss_loses(sitting):
    sitting.play(0, "red-slap")
    sitting.wait(3.9)
    sitting.slap(1, 3800)
    assert sitting.table.slap_round

    sitting.wait(0.1)

    assert (sitting.last["times"], sitting.last["loser"]) == ({"1": 3800, "2": None}, 2)


def test_a_slap_after_four_seconds_is_a_miss_even_before_the_timer_fires(sitting):
    sitting.play(0, "red-slap")
    sitting.freeze(4.2)

    sitting.slap(1, 3900)

    assert sitting.last["times"] == {"1": None, "2": None}


def test_with_two_players_there_is_no_race():
    sitting = Sitting.dealt("red", HANDS[:2])

    sitting.play(0, "red-slap")

    assert (sitting.last["loser"], sitting.last["times"], sitting.view(1)["phase"]) == (1, {}, "turn")


@pytest.mark.parametrize("why", ["absent", "covered", "without_script"])
def test_nobody_waits_for_an_untimed_seat(sitting, why):
    if why == "absent":
        sitting.present.remove(2)
    elif why == "covered":
        sitting.table = sitting.table.with_seat(2, covered=True)
    else:
        sitting.without_script.add(2)
    sitting.play(0, "red-slap")
    sitting.present.add(2)  # Who is timed was fixed at the opening.
    sitting.wait(0.5)
    sitting.slap(2, 200)

    sitting.slap(1, 400)

    assert sitting.last["times"] == {"1": 400}


@pytest.mark.parametrize(("seconds_before", "counted"), [(1.5, 1300), (1.6, 300)])
def test_a_slap_shortly_before_the_round_makes_a_false_start(sitting, seconds_before, counted):
    sitting.stray_slaps[1] = sitting.now - timedelta(seconds=seconds_before)
    sitting.play(0, "red-slap")
    sitting.wait(0.6)
    sitting.slap(1, 300)
    sitting.slap(2, 500)

    assert sitting.last["times"]["1"] == counted


def test_a_slap_outside_a_round_is_refused(sitting):
    with refused("false_slap"):
        sitting.slap(1, 300)


def test_a_bots_time_is_waited_out():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "hard"])
    sitting.play(0, "red-slap")
    opened_at = sitting.now

    sitting.wait(2)

    slowest = max(sitting.table.moves[1]["times"].values())
    assert sitting.table.round_closed_at - opened_at == timedelta(milliseconds=slowest)


def test_with_no_bot_delay_it_is_not():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "hard"], bot_delay_ms=0)

    sitting.play(0, "red-slap")

    assert set(sitting.table.moves[1]["times"]) == {"1", "2"}


@pytest.mark.parametrize(("seconds", "times"), [(5.4, {"1": 400, "2": None}), (5.6, {"1": 400})])
def test_a_server_that_closes_the_round_over_two_seconds_late_blames_nobody(sitting, seconds, times):
    sitting.play(0, "red-slap")
    sitting.wait(0.5)
    sitting.slap(1, 400)
    sitting.freeze(seconds)

    sitting.do()

    assert sitting.last["times"] == times


def test_nor_does_a_restart_however_quick(sitting):
    sitting.play(0, "red-slap")
    sitting.wait(0.5)
    sitting.slap(1, 400)
    sitting.freeze(1)
    sitting.up_since = sitting.now

    sitting.do()

    assert sitting.last["times"] == {"1": 400}
