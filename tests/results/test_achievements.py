from datetime import timedelta

from msgspec.structs import replace

from games import engine
from games.results import badges
from games.results.achievements import awards, best
from tests.support.tables import Sitting

HANDS = ["red", "green green", "blue blue"]


def test_a_win_is_praised():
    sitting = Sitting.dealt("red", HANDS)
    sitting.play(0, "red")

    assert best([(sitting.table, 0)] * 2) == ("wins", 2)
    assert best([(sitting.table.replace(void=True), 0)]) is None


def test_what_a_bot_did_in_their_seat_is_not():
    sitting = Sitting.dealt("red", HANDS)
    sitting.go_away(0, 30)

    assert sitting.table.state.winner == 0
    assert best([(sitting.table, 0)]) is None


def test_someone_who_won_nothing_is_praised_for_what_they_did():
    sitting = Sitting.dealt("red", ["red-slap red red", "red green", "blue blue", "blue blue"])
    sitting.play(0, "red-slap")
    for seat, ms in ((1, 200), (2, 300), (3, 400)):
        sitting.now += timedelta(seconds=0.2)
        sitting.slap(seat, ms)

    assert [best([(sitting.table, seat)]) for seat in range(4)] == [
        ("cards", 1),
        ("quickest_slaps", 1),
        ("slap_races", 1),
        None,
    ]
    assert awards(sitting.table, sitting.table.replay()) == {
        0: ("cards", 1),
        1: ("quickest_slaps", 1),
        2: ("slap_races", 1),
    }


def after_two_super_swaps():
    """Seat 0 plays both. Seat 1 goes from two cards to four, and ends with one."""
    sitting = Sitting.dealt("red", ["red-super red red red red", "red-super red"])
    sitting.play(0, "red-super", direction="left")
    sitting.play(1, "red")
    sitting.play(0, "red-super", direction="left")
    return sitting.table


def test_a_latecomer_is_not_praised_for_the_comeback_of_the_bot_before_them():
    table = after_two_super_swaps()
    taken_over = table.replace(seats=(table.seats[0], replace(table.seats[1], joined_at=table.version)))

    assert [best([(each, 1)]) for each in (table, taken_over)] == [("comeback", 3), None]


def test_a_covers_super_swaps_earn_no_badge():
    table = after_two_super_swaps()
    covered = table.replace(moves=tuple(move | {"cover": True} for move in table.moves))
    states = list(engine.positions(table.deal, table.moves))

    assert [list(badges.for_a_match(each, states, 0, won=False)) for each in (table, covered)] == [
        ["whirlwind"],
        [],
    ]
