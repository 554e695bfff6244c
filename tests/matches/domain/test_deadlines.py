from datetime import timedelta

import pytest

from games.matches.domain import attendance, deadlines
from games.tournaments.models import POLICY
from tests.support.tables import Sitting

HANDS = ["red red red blue", "red red red green", "red red red purple"]
HANDS_WITH_A_CHOICE = ["red red-switch blue", "red red-switch green", "red red-switch purple"]
DAY = 86_400


@pytest.mark.parametrize("pace", ["live", "async"])
def test_a_restored_match_has_thirty_days_again(pace):
    sitting = Sitting.dealt("red", HANDS_WITH_A_CHOICE, pace=pace)
    sitting.present.clear()
    stopped_at = sitting.now
    sitting.freeze(100 * DAY)
    sitting.table = deadlines.restart(sitting.table, sitting.moment, stopped_at=stopped_at)

    sitting.wait(30 * DAY - 1)
    assert sitting.table.status == "playing"
    sitting.wait(1)
    assert sitting.table.status == "abandoned"


def test_a_restored_tournament_table_keeps_its_time_and_covers_nobody():
    sitting = Sitting.dealt("red", HANDS_WITH_A_CHOICE, pace="async", async_turn_seconds=None)
    sitting.table = sitting.table.replace(policy=POLICY, ends_at=sitting.now + timedelta(days=2))
    stopped_at = sitting.now
    sitting.freeze(100 * DAY)
    sitting.table = deadlines.restart(sitting.table, sitting.moment, stopped_at=stopped_at)

    sitting.wait(2 * DAY - 1)
    assert (sitting.table.status, sitting.table.version) == ("playing", 0)
    sitting.wait(1)
    assert sitting.table.status == "finished"


def test_a_turn_that_runs_out_is_covered_until_its_player_resumes():
    sitting = Sitting.dealt("red", HANDS)
    sitting.wait(29.9)
    assert sitting.table.version == 0

    sitting.wait(0.1)
    assert sitting.last == {"seat": 0, "type": "play", "card": "red", "cover": True, "present": True}
    sitting.play(1, "red")
    sitting.play(2, "red")
    sitting.wait(0.9)
    assert (sitting.table.version, sitting.last["cover"]) == (4, True)

    sitting.do(lambda table, moment: attendance.resume(table, 0, moment))
    sitting.play(1, "red")
    sitting.play(2, "red")
    sitting.wait(29)
    assert sitting.table.version == 6


@pytest.mark.parametrize("options", [{"bots": ["easy", "easy"]}, {"live_turn_seconds": None}])
def test_there_is_no_clock_among_bots_or_when_the_host_wants_none(options):
    sitting = Sitting.dealt("red", HANDS, **options)

    sitting.wait(3600)

    assert (sitting.table.version, sitting.view(0)["deadline_in_ms"]) == (0, None)


def test_a_bot_pauses_before_it_moves():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "easy"], bot_delay_ms=2000)
    sitting.play(0, "red")

    sitting.wait(3.9)

    assert [move["seat"] for move in sitting.table.moves] == [0, 1]


def test_bots_wait_while_nobody_is_there():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "easy"])
    sitting.play(0, "red")
    sitting.present.clear()
    sitting.wait(100)
    assert sitting.table.version == 1

    sitting.present.add(0)
    sitting.wait(1)

    assert sitting.table.version == 2


def test_covers_do_not_play_on_for_people_who_only_left_a_tab_open():
    sitting = Sitting.dealt("red", HANDS[:2])

    sitting.wait(100)

    assert sitting.table.version == 1


def test_a_turn_that_the_server_missed_starts_afresh():
    sitting = Sitting.dealt("red", HANDS)
    sitting.freeze(35.1)

    sitting.wait(29.9)

    assert sitting.table.version == 0


def test_a_restart_gives_the_whole_turn_back():
    sitting = Sitting.dealt("red", HANDS)
    sitting.wait(29)
    sitting.freeze(2)
    sitting.up_since = sitting.now

    sitting.wait(29.9)

    assert sitting.table.version == 0


def test_firing_twice_is_harmless():
    sitting = Sitting.dealt("red", HANDS)
    sitting.wait(30)

    assert deadlines.advance(sitting.table, sitting.moment) is sitting.table


@pytest.mark.parametrize("dealer", ["bot", "away"])
def test_a_first_swap_gets_its_color_whoever_deals(dealer):
    sitting = Sitting.dealt("swap", HANDS, bots=["easy"] if dealer == "bot" else [])
    sitting.present.discard(2)

    sitting.wait(1 if dealer == "bot" else 30)

    assert (sitting.last["type"], sitting.view(0)["turn"]) == ("choose_color", 0)


def test_a_match_that_nobody_touches_for_thirty_days_is_abandoned():
    sitting = Sitting(2)
    sitting.wait(30 * DAY - 1)
    assert sitting.table.status == "waiting"

    sitting.wait(1)

    view = sitting.view(0)
    assert (view["status"], view["phase"], view["winner"]) == ("abandoned", "over", None)
    assert deadlines.due_at(sitting.table) is None


def test_a_slap_round_closes_on_time_when_the_clock_is_set_back():
    sitting = Sitting.dealt("red", ["red-slap blue blue", "red green", "red purple"])
    sitting.play(0, "red-slap")

    sitting.now = sitting.up_since = sitting.now - timedelta(hours=1)
    sitting.wait(0.3)
    sitting.slap(1, 300)
    sitting.wait(4)

    assert sitting.last["times"] == {"1": 300, "2": None}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bots": ["easy", "easy"]},
        {"live_turn_seconds": None},
        {"pace": "async"},
        {"pace": "async", "async_turn_seconds": None},
    ],
)
def test_a_tournaments_table_ends_though_everyone_is_away(options):
    sitting = Sitting.dealt("red", HANDS, **options)
    sitting.do(lambda table, moment: table.replace(event=1, policy=POLICY))
    sitting.present.clear()

    sitting.wait(10 * DAY if "pace" in options else 3600)

    assert sitting.table.status == "finished"


@pytest.mark.parametrize(
    ("options", "version"), [({}, 0), ({"visibility": "public"}, 1), ({"rated": True}, 1)]
)
def test_a_little_player_has_no_clock_among_friends(options, version):
    sitting = Sitting.dealt("red", HANDS, **options)
    sitting.do(lambda table, moment: table.with_seat(0, has_no_clock=True))

    sitting.wait(31)

    assert sitting.table.version == version


@pytest.mark.parametrize(
    ("card", "choices", "seconds"),
    [("red", {}, 0.45), ("red-switch", {"color": "blue"}, 0.85), ("red-super", {"direction": "left"}, 1.25)],
)
def test_a_plain_card_goes_by_more_quickly_than_a_new_colour_or_a_swap(card, choices, seconds):
    sitting = Sitting.dealt("red", [f"{card} green", *HANDS[1:]], bots=["easy", "easy"], bot_delay_ms=450)

    sitting.play(0, card, **choices)

    assert deadlines.due_at(sitting.table) - sitting.now == timedelta(seconds=seconds)
