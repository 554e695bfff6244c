import pytest

from games.matches.domain.points import from_cards
from games.tournaments.standings import Result, Standing, leaders, podium, ranked

FINAL = 9


def standings_after(*tables, final=None):
    """Each table gives its players' points, by one-letter names. Twelve is a win."""
    results = [
        Result(name, FINAL if table is final else 1, str(number), points, points == 12)
        for number, table in enumerate([*tables, *filter(None, [final])])
        for name, points in table.items()
    ]
    return ranked([Standing(name) for name in dict.fromkeys(each.entry for each in results)], results, FINAL)


def places(standings):
    return {each.entry: each.rank for each in standings}


@pytest.mark.parametrize(
    ("cards", "winner", "points"),
    [
        ([0, 1, 2, 3], 0, [12, 8, 4, 0]),
        ([5, 0, 2], 1, [0, 12, 6]),
        ([0, 2, 2, 2], 0, [12, 4, 4, 4]),
        ([3, 3, 4], 1, [6, 12, 0]),  # On time, the lot's winner beats the other too.
    ],
)
def test_points(cards, winner, points):
    assert [from_cards(cards, winner, seat) for seat in range(len(cards))] == points


def test_a_tie_goes_by_wins():
    found = places(standings_after({"a": 6, "b": 12, "c": 0}, {"a": 6, "b": 0, "d": 12}))

    assert found["b"] < found["a"]


def test_then_by_opponents_points_and_else_is_shared():
    assert places(standings_after({"a": 12, "b": 6, "c": 0}, {"d": 12, "e": 6, "f": 0}))["d"] == 1
    assert places(standings_after({"a": 12, "b": 6, "c": 0}, {"d": 12, "e": 6, "f": 0}))["a"] == 1
    assert places(standings_after({"a": 12, "b": 6}, {"d": 12, "e": 0}))["d"] == 2


def test_the_final_decides_the_podium():
    rounds = [{"a": 12, "b": 8, "c": 4, "d": 0}] * 3

    standings = standings_after(*rounds, final={"a": 0, "b": 4, "c": 8, "d": 12})

    assert [each.entry for each in podium(standings)] == ["d", "c", "b"]


def test_the_leaders_never_give_away_who_is_last():
    assert [each.entry for each in leaders(standings_after({"a": 12, "b": 6, "c": 0}))] == ["a"]
    assert [each.entry for each in leaders(standings_after({"a": 12, "b": 4, "c": 4, "d": 4}))] == ["a"]


def test_those_who_tie_are_among_the_leaders_together_or_not_at_all():
    tables = {"a": 12, "b": 8, "c": 4, "d": 0}, {"e": 12, "f": 8, "g": 4, "h": 0}

    assert {each.entry for each in leaders(standings_after(*tables))} == set("abef")
    assert {
        each.entry for each in leaders(standings_after(*({n: p for n, p in t.items() if p} for t in tables)))
    } == set("ae")
