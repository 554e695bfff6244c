import pytest

from games.matches.domain import codes, rematch, seating
from games.matches.domain.table import Seat
from games.matches.domain.who_may_sit import Newcomer
from tests.support.refusals import refused
from tests.support.tables import Sitting

HANDS = ["red-slap red blue", "red red green", "red red purple"]
LATECOMER = Seat(9, "Late", "owl")
ANYONE = Newcomer(LATECOMER, frozenset(), frozenset(), None, None)


def test_a_full_or_dealt_table_takes_nobody():
    with refused("full"):
        seating.join(Sitting(2).table, LATECOMER)
    with refused("started"):
        seating.join(Sitting.dealt("red", HANDS, capacity=6).table, LATECOMER)


def test_it_takes_two_and_empty_seats_are_dropped():
    with refused("illegal", "two"):
        Sitting(1, capacity=4).do(seating.start)
    sitting = Sitting(2, capacity=4)

    sitting.do(seating.start)

    assert [seat["cards"] for seat in sitting.view(0)["seats"]] == [10, 10]


def test_seats_cannot_change_after_the_deal():
    sitting = Sitting.dealt("red", HANDS, capacity=6)

    for change in (
        seating.start,
        lambda t, m: seating.add_bot(t, "easy", m),
        lambda t, m: seating.remove(t, 1),
    ):
        with refused("started", "dealt already"):
            sitting.do(change)


def test_nine_bots_have_nine_names():
    assert len({seat.shown_name for seat in Sitting(1, ["easy"] * 9).table.seats}) == 10


@pytest.mark.parametrize("top", ["red", "swap"], ids=["on their turn", "holding a colour choice"])
def test_a_bot_takes_a_leavers_seat_and_cards(top):
    sitting = Sitting.dealt(top, HANDS)
    leaver = sitting.table.state.turn

    sitting.leave(leaver)
    seen = sitting.view(leaver)
    sitting.wait(0.9)

    assert (seen["you"], seen["hand"], "code" in seen) == (None, [], False)
    assert (seen["seats"][leaver]["bot"], seen["seats"][leaver]["cards"]) == ("medium", 3)
    assert sitting.table.moves[0]["seat"] == leaver


def test_nobody_waits_for_someone_who_leaves_in_a_slap_round():
    sitting = Sitting.dealt("red", HANDS)
    sitting.play(0, "red-slap")
    sitting.wait(0.5)
    sitting.slap(1, 400)

    sitting.leave(2)

    assert sitting.last["times"] == {"1": 400}


def test_when_the_last_person_leaves_the_match_is_abandoned():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "easy"])

    sitting.leave(0)

    assert (sitting.table.status, sitting.view(0)["phase"]) == ("abandoned", "over")


@pytest.mark.parametrize(
    "sitting", [lambda: Sitting(3), lambda: Sitting.dealt("red", HANDS)], ids=["before", "after"]
)
class TestHost:
    def test_another_person_hosts_for_good_when_the_host_leaves(self, sitting):
        sitting = sitting()
        sitting.present.remove(1)

        sitting.leave(0)

        assert sitting.table.host == 2

    def test_and_for_as_long_as_the_hosts_tab_is_closed(self, sitting):
        sitting = sitting()
        sitting.present.remove(0)
        sitting.do()
        assert sitting.table.host == 1

        sitting.present.add(0)
        sitting.do()

        assert sitting.table.host == 0


@pytest.mark.parametrize(("dealer", "next_dealer"), [(0, 1), (2, 3), (3, 0)])
def test_a_rematch_keeps_the_seats_and_moves_the_deal_left(dealer, next_dealer):
    sitting = Sitting.dealt("red", ["red", *HANDS], bots=["hard"])
    sitting.play(0, "red")
    former = sitting.table.replace(deal={**sitting.table.deal, "dealer": dealer}, rematch="b" * 12)

    table = rematch.open_table(former, 2, ANYONE._replace(seat=former.seats[2]), sitting.moment)
    table = rematch.accept(former, 0, ANYONE._replace(seat=former.seats[0]), table, sitting.moment)
    assert table.status == "waiting"
    table = rematch.accept(former, 1, ANYONE._replace(seat=former.seats[1]), table, sitting.moment)

    assert [seat.player for seat in table.seats] == [seat.player for seat in former.seats]
    assert (table.status, table.deal["dealer"]) == ("playing", next_dealer)


@pytest.mark.parametrize(
    "typed",
    [
        "k7m4cx",
        " K7M 4CX\n",
        "k7m-4cx",
        "Ｋ７Ｍ４ＣＸ",
        "Join me! http://192.168.1.4:8000/join/K7M4CX/?from=chat",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.read_code(typed) == "K7M4CX"


def test_a_stand_in_host_cannot_remove_whoever_opened_the_table():
    sitting = Sitting(3)
    sitting.present.remove(0)

    with refused("forbidden", "opened this table"):
        sitting.do(lambda table, moment: seating.remove(table, 0))


def test_two_players_may_add_a_racer_even_to_a_table_for_two():
    sitting = Sitting(2)

    sitting.do(seating.add_third_racer)
    sitting.do(seating.add_third_racer)

    assert [seat.bot for seat in sitting.table.seats] == [None, None, "easy"]
