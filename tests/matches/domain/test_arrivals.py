"""A table that an organiser deals: waiting for its players, latecomers, and the organiser's pause."""

from datetime import timedelta
from functools import partial

from games.matches.domain import arrivals, pace, play, records, seating
from games.matches.domain.table import Seat
from games.results import outcomes
from tests.support.refusals import refused
from tests.support.tables import Sitting

HANDS = ["red red-slap blue", "red green green", "red blue blue"]


def dealt(present, **options):
    sitting = Sitting.dealt("red", HANDS, **options)
    sitting.present = set(present)
    sitting.do(arrivals.expect)
    return sitting


def test_play_and_its_clock_begin_when_the_last_player_comes():
    sitting = dealt({0, 1})
    sitting.wait(15)
    assert (sitting.view(0)["legal"], sitting.view(0)["deadline_in_ms"]) == ([], None)
    with refused("illegal"):
        sitting.play(0, "red")

    sitting.present.add(2)
    sitting.wait(29)

    assert sitting.view(0)["legal"]


def test_play_begins_after_twenty_seconds_without_whoever_is_missing():
    sitting = dealt({0, 1})

    sitting.wait(19.9)
    assert not sitting.view(0)["legal"]
    sitting.wait(0.1)
    assert sitting.view(0)["legal"]


def test_a_page_whose_scripts_have_not_started_gets_three_seconds():
    sitting = dealt({0, 1})
    sitting.present, sitting.without_script = {0, 1, 2}, {2}

    sitting.wait(2.9)
    assert not sitting.view(0)["legal"]
    sitting.wait(0.1)
    assert sitting.view(0)["legal"]


def test_someone_who_never_came_neither_wins_nor_loses():
    sitting = dealt({0, 1})
    sitting.wait(20)
    sitting.play(0, "red")

    sitting.do(play.call_time)

    assert [outcome.player_id for outcome in outcomes.of(sitting.table)] == [0, 1]


def test_a_latecomer_gets_a_bots_cards_but_not_its_slap_times():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "easy"])
    sitting.play(0, "red-slap")
    sitting.wait(0)
    while sitting.table.slap_round:
        sitting.wait(0.1)
    assert "1" in sitting.last["times"]
    hand = sitting.table.state.hands[1]

    sitting.present.add(7)
    sitting.do(lambda table, moment: seating.replace_a_bot(table, Seat(7, "Late", "owl")))

    assert sitting.view(7)["hand"] == sorted(hand)
    sitting.do(play.call_time)
    assert [(each.player_id, each.slap_ms) for each in outcomes.of(sitting.table)] == [(0, None), (7, None)]
    assert [seat.get("joined_at") for seat in records.record(sitting.table)["seats"]] == [None, 2, None]


def test_an_organisers_pause_lasts_until_they_end_it():
    sitting = Sitting.dealt("red", HANDS)
    sitting.do(lambda table, moment: table.replace(ends_at=moment.now + timedelta(seconds=10)))

    sitting.do(partial(pace.pause_for_organiser, event=1))
    sitting.wait(3600)
    assert (sitting.view(0)["paused"], sitting.view(0)["host"], sitting.table.version) == (True, None, 0)

    sitting.do(partial(pace.unpause_for_organiser, ends_at=sitting.now + timedelta(seconds=10)))
    sitting.wait(10)
    assert sitting.last["type"] == "time_up"
