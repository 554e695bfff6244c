from datetime import timedelta

from tests.support.tables import Sitting


def quick_table(people, present):
    sitting = Sitting(people, capacity=4)
    sitting.table = sitting.table.replace(deals_at=sitting.now + timedelta(seconds=12))
    sitting.present = set(present)
    return sitting


def test_a_full_table_waits_on_when_one_of_its_people_has_gone():
    sitting = quick_table(4, present=[1, 2, 3])

    sitting.wait(11)
    assert (sitting.table.status, sitting.table.people, sitting.table.host) == ("waiting", [1, 2, 3], 1)
    sitting.wait(1)
    assert (sitting.table.status, sitting.table.seats[3].bot) == ("playing", "easy")


def test_a_table_that_everyone_has_gone_from_closes_undealt():
    sitting = quick_table(2, present=[])

    sitting.wait(12)

    assert (sitting.table.status, sitting.table.deal) == ("abandoned", None)


def test_a_restart_costs_nobody_their_seat():
    sitting = quick_table(2, present=[])
    sitting.freeze(20)
    sitting.up_since = sitting.now

    sitting.do()

    assert (sitting.table.status, sitting.table.people) == ("playing", [0, 1])
