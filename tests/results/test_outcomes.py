from games.results import outcomes
from games.results.models import Standing
from games.results.standings import Totals
from games.results.views.result_page import is_unrated_win
from tests.support.tables import Sitting

HANDS = ["red", "red green", "red blue"]


def ratings(sitting, standings=()):
    totals = Totals(standings)
    totals.add(outcomes.of(sitting.table))
    return [totals.standings[player].rating - 1000 for player in range(3)]


def signs(changes):
    return [(change > 0) - (change < 0) for change in changes]


def test_the_winner_gains_and_the_others_lose_but_only_if_it_is_rated():
    for rated, expected in [(True, [1, -1, -1]), (False, [0, 0, 0])]:
        sitting = Sitting.dealt("red", HANDS, rated=rated)
        sitting.play(0, "red")

        assert signs(ratings(sitting)) == expected


def test_a_weak_player_cannot_gain_by_losing():
    sitting = Sitting.dealt("red", HANDS, rated=True)
    sitting.play(0, "red")
    before = [Standing(player_id=0), Standing(player_id=1, mu=5), Standing(player_id=2, mu=45)]

    assert ratings(sitting, before)[1] <= -800


def test_a_win_made_by_a_cover_earns_nothing():
    sitting = Sitting.dealt("red", HANDS, rated=True)
    sitting.go_away(0, 30)

    assert sitting.table.state.winner == 0
    assert [(each.seat, each.won) for each in outcomes.of(sitting.table)] == [
        (0, False),
        (1, False),
        (2, False),
    ]
    assert signs(ratings(sitting)) == [-1, 0, 0]


def test_leaving_is_a_loss_even_if_the_leavers_bot_wins_or_everyone_leaves():
    sitting = Sitting.dealt("red", HANDS, rated=True)
    sitting.leave(0)
    sitting.wait(1)
    assert (sitting.table.state.winner, signs(ratings(sitting))) == (0, [-1, 0, 0])

    sitting = Sitting.dealt("red", HANDS, rated=True)
    for player in (2, 1, 0):
        sitting.leave(player)
    assert signs(ratings(sitting)) == [-1, -1, -1]


def test_nobody_gains_from_a_seat_that_its_player_barely_played():
    def ratings_after(what_they_do, *others):
        sitting = Sitting.dealt(
            "red", ["red red", "red blue blue", *others], rated=True, live_turn_seconds=30
        )
        sitting.play(0, "red")
        what_they_do(sitting)
        for seat, _hand in enumerate(others, 2):
            sitting.play(seat, "red")
        sitting.play(0, "red")
        totals = Totals()
        totals.add(outcomes.of(sitting.table))
        return [each.rating - 1000 for each in totals.standings.values()]

    def leave(sitting):
        sitting.leave(1)
        sitting.wait(1)

    fair = ratings_after(lambda sitting: sitting.play(1, "red"))

    assert signs(fair) == [1, -1]
    assert (
        signs(ratings_after(leave)) == signs(ratings_after(lambda sitting: sitting.go_away(1, 30))) == [0, -1]
    )
    assert ratings_after(lambda sitting: sitting.wait(30)) == fair
    assert ratings_after(leave, "red blue blue")[0] == fair[0]


def test_streaks_chance_rivals_and_badges():
    totals, won = Totals(), Sitting.dealt("red", ["red-slap blue", "green"])
    won.play(0, "red-slap")
    lost = Sitting.dealt("red", ["red blue", "swap", "green", "green"], bots=["hard"] * 2)
    lost.play(0, "red")
    lost.play(1, "swap")

    for sitting in (won, won, won, lost, won):
        totals.add(outcomes.of(sitting.table))

    mine, rivalry = totals.standings[0], totals.rivalries[0, 1]
    assert (mine.matches, mine.wins, mine.wins_by_chance, mine.streak, mine.best_streak) == (5, 4, 2.25, 1, 3)
    assert (rivalry.matches, rivalry.wins, rivalry.losses) == (5, 4, 1)
    assert mine.badges == ["first_win", "gift", "hat_trick"]
    assert totals.standings[1].badges == ["first_win", "robot_tamer", "swap_finish"]


def test_a_result_says_that_a_win_is_not_rated_just_when_it_changes_no_rating():
    for leavers in ([], [1], [1, 2]):
        sitting = Sitting.dealt("red", HANDS, rated=True)
        for player in leavers:
            sitting.leave(player)
        sitting.play(0, "red")

        assert is_unrated_win(sitting.table, 0) == (ratings(sitting)[0] == 0)
