from datetime import timedelta

from games.matches.results.achievements import awards, best
from tests.support.tables import Sitting

HANDS = ["red", "green green", "blue blue"]


def test_a_win_is_praised():
    sitting = Sitting.dealt("red", HANDS)
    sitting.play(0, "red")

    assert best([(sitting.table, 0)] * 2) == ("wins", 2)
    assert best([(sitting.table.replace(void=True), 0)]) is None


def test_what_a_bot_did_in_their_seat_is_not():
    sitting = Sitting.dealt("red", HANDS)
    sitting.wait(30)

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
    assert awards(sitting.table) == {0: ("cards", 1), 1: ("quickest_slaps", 1), 2: ("slap_races", 1)}
