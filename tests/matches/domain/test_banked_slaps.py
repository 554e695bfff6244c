from functools import partial

import pytest

from games.matches.domain import banked_slaps
from tests.support.refusals import refused
from tests.support.tables import Sitting

HANDS = ["red-slap red blue blue", "red red-switch green", "red red-switch purple"]


@pytest.fixture
def sitting():
    return Sitting.dealt("red", HANDS, pace="async")


def cue(sitting, player, attempt="a"):
    sitting.do(partial(banked_slaps.cue, player=player, attempt=attempt))


def answer(sitting, player, ms, attempt="a", after=None):
    sitting.wait(ms / 1000 + 0.05 if after is None else after)
    sitting.do(
        partial(banked_slaps.answer, player=player, attempt=attempt, claim_ms=ms, arrived_at=sitting.now)
    )


def times_after_a_slap(sitting):
    sitting.play(0, "red-slap")
    return sitting.table.moves[1]["times"]


def test_a_slap_spends_each_racers_oldest_time_at_once(sitting):
    for player, attempt, ms in [(1, "a", 700), (1, "b", 200), (2, "c", 400), (0, "d", 300)]:
        cue(sitting, player, attempt)
        answer(sitting, player, ms, attempt)

    assert times_after_a_slap(sitting) == {"1": 700, "2": 400}
    assert [sitting.view(player)["banked"] for player in range(3)] == [1, 1, 0]


def test_a_racer_with_nothing_banked_is_untimed_even_when_present(sitting):
    assert times_after_a_slap(sitting) == {}


@pytest.mark.parametrize(("claim", "after", "counted"), [(120, 2, 1000), (0, 0.05, 1000), (300, 4.1, None)])
def test_a_try_is_judged_like_a_slap(sitting, claim, after, counted):
    cue(sitting, 1)
    answer(sitting, 1, claim, after=after)

    assert times_after_a_slap(sitting) == {"1": counted}


def test_a_try_cannot_be_improved_or_thrown_away(sitting):
    cue(sitting, 1)
    answer(sitting, 1, 900)
    answer(sitting, 1, 200, after=0)
    cue(sitting, 2)
    sitting.wait(5)

    assert times_after_a_slap(sitting) == {"1": 900, "2": None}


def test_a_try_that_is_still_on_is_not_spent_as_a_miss(sitting):
    cue(sitting, 1)

    assert times_after_a_slap(sitting) == {}


def test_banked_times_stay_sealed(sitting):
    before = sitting.view(2)
    cue(sitting, 1)
    answer(sitting, 1, 777)

    assert sitting.view(2) | {"deadline_in_ms": None} == before | {"deadline_in_ms": None}


def test_three_is_the_most(sitting):
    for attempt in "abc":
        cue(sitting, 1, attempt)

    with refused("full"):
        cue(sitting, 1, "d")


def test_there_is_no_banking_live_or_with_two_players():
    for sitting in (Sitting.dealt("red", HANDS), Sitting.dealt("red", HANDS[:2], pace="async")):
        with refused("illegal"):
            cue(sitting, 1)


def test_the_head_start_that_counts_is_the_one_on_show_in_the_round(sitting):
    sitting.table = sitting.table.with_seat(1, head_start_ms=1000)
    cue(sitting, 1)
    answer(sitting, 1, 500)
    sitting.table = sitting.table.with_seat(1, head_start_ms=100)

    assert times_after_a_slap(sitting) == {"1": 400}
