import random
from collections import Counter

import pytest

from games.engine.slap_race import Reaction, count, judge


@pytest.mark.parametrize(
    ("claim", "elapsed", "jumped", "head_start", "counted"),
    [
        pytest.param(300, 900, False, 0, Reaction(300), id="an honest claim on a slow link stands"),
        pytest.param(120, 2000, False, 0, Reaction(1000), id="a link is allowed one second"),
        pytest.param(900, 400, False, 0, Reaction(400), id="no claim is later than its arrival"),
        pytest.param(100, 150, False, 0, Reaction(100), id="100 ms is human"),
        pytest.param(99, 150, False, 0, Reaction(1099, True), id="99 ms is a false start"),
        pytest.param(300, 40, False, 0, Reaction(1040, True), id="so is arriving that soon"),
        pytest.param(300, 350, True, 0, Reaction(1300, True), id="so is slapping just before the round"),
        pytest.param(50, 60, True, 0, Reaction(1050, True), id="the penalty is added once"),
        pytest.param(150, 200, False, 400, Reaction(-250), id="a head start comes off last"),
    ],
)
def test_counted_time(claim, elapsed, jumped, head_start, counted):
    assert count(claim, elapsed, jumped=jumped, head_start_ms=head_start) == counted


def share_of_losses(racers, times):
    chance = random.Random(7)
    timed = {seat: None if ms is None else Reaction(ms) for seat, ms in times.items()}
    outcomes = [judge(racers, timed, chance) for _ in range(4000)]
    losses = Counter((outcome["loser"], outcome["reason"]) for outcome in outcomes)
    return pytest.approx({key: number / 4000 for key, number in losses.items()}, abs=0.03)


def test_the_slowest_loses():
    assert share_of_losses([1, 2, 3], {1: 300, 2: 521, 3: 500}) == {(2, "slowest"): 1}


def test_times_within_20_ms_of_the_slowest_tie_with_it():
    assert share_of_losses([1, 2, 3], {1: 499, 2: 520, 3: 500}) == {(2, "tie"): 0.5, (3, "tie"): 0.5}


def test_a_miss_loses_before_the_slow_and_the_untimed():
    losses = share_of_losses([1, 2, 3, 4], {1: None, 2: 3900, 3: None})

    assert losses == {(1, "missed"): 0.5, (3, "missed"): 0.5}


def test_the_untimed_lose_their_even_share():
    losses = share_of_losses([1, 2, 3, 4], {1: 300, 2: 600})

    assert losses == {(2, "slowest"): 0.5, (3, "untimed"): 0.25, (4, "untimed"): 0.25}


def test_a_lone_racer_takes_the_card():
    assert share_of_losses([1], {}) == {(1, "only_racer"): 1}


def test_the_outcome_names_every_time_and_false_start():
    outcome = judge([0, 1, 2], {0: Reaction(1050, True), 1: Reaction(0), 2: None}, random.Random(0))

    assert outcome == {
        "times": {"0": 1050, "1": 0, "2": None},
        "loser": 2,
        "reason": "missed",
        "false_starts": [0],
    }
