"""Points, wins and losses go to those who played."""

import pytest
from msgspec.structs import replace

from games.matches.domain import attendance, points, seating
from games.results import outcomes
from games.tournaments.models import POLICY
from tests.support.client import any_action
from tests.support.tables import Sitting


def three_turns(*how, **options):
    """Seat 0 wins in three turns, each of which it plays, is slow for, or is absent for."""
    sitting = Sitting.dealt("red", ["red red red", "red red red red"], **options)
    for each in how:
        sitting.present = {1} if each == "absent" else {0, 1}
        version = sitting.table.version
        if each == "plays":
            sitting.play(0, "red")
        while sitting.table.version == version:
            sitting.wait(0.5)
        if not sitting.table.has_ended:
            sitting.present = {0, 1}
            sitting.do(lambda table, moment: attendance.resume(table, 0, moment))
            sitting.play(1, "red")
    assert sitting.table.state.winner == 0
    return sitting.table


@pytest.mark.parametrize(
    ("how", "is_theirs"),
    [
        (("slow", "slow", "slow"), True),
        (("plays", "plays", "absent"), True),
        (("slow", "absent", "slow"), True),
        (("absent", "absent", "plays"), False),
        (("slow", "absent", "absent"), False),
    ],
)
def test_a_seat_is_theirs_unless_they_were_absent_for_most_of_its_turns(how, is_theirs):
    table = three_turns(*how)

    assert (table.own_winner, points.of(table, 0)) == ((0, 12) if is_theirs else (None, None))
    assert [each.won for each in outcomes.of(table) if each.seat == 0] == [True] * is_theirs


def test_someone_who_never_came_has_nothing_even_at_a_live_tournament_table():
    table = three_turns("slow", "slow", "slow").replace(not_arrived=(0,), policy=POLICY)

    assert (table.own_winner, points.of(table, 0)) == (None, None)
    assert [each.seat for each in outcomes.of(table)] == [1]


@pytest.mark.parametrize("rated", [False, True])
def test_walking_out_at_once_is_a_loss_only_in_a_rated_match(rated):
    sitting = Sitting.dealt("red", ["red", "green", "green"], rated=rated)
    sitting.leave(1)
    sitting.play(0, "red")

    assert [each.won for each in outcomes.of(sitting.table) if each.seat == 1] == [False] * rated


def test_one_person_among_bots_comes_back_to_a_live_match():
    sitting = Sitting.dealt("red", ["red red", "green green"], bots=["easy"])

    sitting.go_away(0, 24 * 3600)

    assert (sitting.table.is_live, sitting.table.version) == (True, 0)


def test_staying_away_from_a_rated_match_is_walking_out():
    table = three_turns("absent", "absent", "absent", rated=True)

    assert [(each.won, each.left) for each in outcomes.of(table)] == [(False, True), (False, False)]
    assert points.of(table, 0) == 0


@pytest.mark.parametrize(
    ("how", "has_played", "has_won"),
    [
        (("slow", "slow", "plays"), True, True),
        (("plays", "plays", "absent"), True, False),
        (("plays", "absent", "absent"), False, False),
    ],
)
def test_in_an_older_record_whoever_played_again_was_only_slow(how, has_played, has_won):
    table = three_turns(*how)
    older = table.replace(
        moves=tuple({k: v for k, v in move.items() if k != "present"} for move in table.moves)
    )

    assert (older.was_played(0), older.own_winner == 0) == (has_played, has_won)


def test_deleting_someone_who_never_came_gives_their_seat_no_credit():
    table = three_turns("slow", "slow", "slow").replace(not_arrived=(0,))

    deleted = table.replace(seats=(replace(table.seats[0], player=None), table.seats[1]))

    assert [deleted.was_played(0), deleted.was_played(1)] == [False, True]


@pytest.mark.parametrize("seed", range(10))
def test_forced_moves_over_days_give_no_credit_to_someone_who_never_looks(seed):
    sitting = Sitting(2, seed=seed, pace="async", visibility="public")
    sitting.do(seating.start)
    sitting.present = {0}
    while not sitting.table.has_ended:
        legal = [each for each in sitting.view(0)["legal"] if each["type"] != "slap"]
        sitting.act(
            0, any_action({**sitting.view(0), "legal": legal}, sitting.chance)
        ) if legal else sitting.wait(24 * 3600)

    assert (sitting.table.was_played(0), sitting.table.was_played(1)) == (True, False)
