"""What a child's needs change at a table."""

import pytest
from msgspec.structs import replace

from games.lib.refusals import Refusal
from games.matches.domain import host_controls, seating, table_setup
from games.matches.domain.policy import Policy
from games.matches.domain.table import Seat
from tests.support.tables import Sitting

HANDS = ["red red red", "red red red", "red red red"]
WITH_A_HEAD_START = Seat(7, "Mia", "owl", usual_head_start_ms=600)


@pytest.mark.parametrize(
    ("need", "rated", "seconds"),
    [
        ("has_more_time", False, 90),
        ("has_more_time", True, 90),
        ("has_no_clock", False, None),
        ("has_no_clock", True, 30),
    ],
)
def test_the_clock_is_the_same_on_every_turn_so_it_singles_nobody_out(need, rated, seconds):
    sitting = Sitting.dealt("red", HANDS, rated=rated)
    sitting.table = sitting.table.with_seat(1, **{need: True})
    shown = []

    for player in range(3):
        shown.append(sitting.view(2)["turn_seconds"])
        sitting.play(player, "red")

    assert shown == [seconds] * 3


def test_with_no_clock_a_slow_child_is_waited_for_and_one_who_has_gone_is_not():
    sitting = Sitting.dealt("red", HANDS, live_turn_seconds=None)
    sitting.table = sitting.table.replace(policy=Policy(covers_the_absent=True))

    sitting.wait(200)
    sitting.go_away(0, 20)
    sitting.present.add(0)
    sitting.wait(5)
    sitting.go_away(0, 29)
    assert sitting.table.version == 0

    sitting.wait(3)
    assert (sitting.table.seats[0].covered, sitting.table.version) == (True, 1)


def test_a_usual_head_start_goes_while_a_table_is_rated_and_no_host_can_end_it():
    sitting = Sitting(1, capacity=4)
    sitting.table = seating.join(sitting.table, WITH_A_HEAD_START)
    shown = [sitting.table.seats[1].head_start_ms]

    for rated in (True, False):
        options = replace(sitting.table.options, rated=rated)
        sitting.table = table_setup.set_options(sitting.table, sitting.moment, options=options, group=None)
        shown.append(sitting.view(0)["seats"][1]["head_start_ms"])

    assert shown == [600, 0, 600]
    assert (
        seating.join(Sitting(1, capacity=4, rated=True).table, WITH_A_HEAD_START).seats[1].head_start_ms == 0
    )
    with pytest.raises(Refusal, match="so it stays"):
        host_controls.set_head_start(sitting.table, sitting.moment, seat=1, ms=0)
