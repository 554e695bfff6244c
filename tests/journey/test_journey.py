"""The journey's deals, cast, goals and tips, with no database."""

import random

import pytest

from games import bots, engine
from games.bots.self_play import MOST_MOVES
from games.journey import deals, goals, path, prizes, progress, simulation, tips
from games.journey.models import Attempt
from games.journey.stops import STOPS
from games.results.models import Outcome
from games.results.standings import Totals
from tests.support.positions import all_cards, position


def played(hands, *moves, top="red", rules=None):
    state, found = position(top, hands)._replace(rules=rules or {}), []
    for move in moves:
        if "loser" in move:
            after, made = engine.settle_slap(state, {"times": {}, **move}, random.Random(0))
        else:
            after, made = engine.apply(state, state.turn, move, random.Random(0))
        found.append((state, made))
        state = after
    return found


def play(card, **choices):
    return {"type": "play", "card": card, **choices}


@pytest.mark.no_cover
@pytest.mark.parametrize("stop", STOPS.values(), ids=list(STOPS))
def test_a_stop_is_dealt_from_a_whole_deck_and_its_goal_can_be_met(stop):
    chance = random.Random(1)

    def meets_the_goal(deal):
        winner, moves = simulation.play(stop, deal, simulation.GOOD_PLAYER, chance, 100)
        return winner == goals.PLAYER and stop.goal.is_met(moves)

    deal = deals.deal(stop, chance)

    assert all_cards(engine.begin(deal)) == sorted(engine.DECK)
    assert (engine.begin(deal).turn, len(deal["hands"])) == (goals.PLAYER, len(stop.opponents) + 1)
    assert any(meets_the_goal(deals.deal(stop._replace(trials=0), chance)) for _ in range(300))


@pytest.mark.no_cover
@pytest.mark.parametrize("key", list(STOPS)[:4])
def test_a_beginner_wins_a_first_stop_two_times_in_three(key):
    stop, chance = STOPS[key], random.Random(1)
    dealt = [deals.deal(stop, chance) for _ in range(40)] * 4

    winners = [simulation.play(stop, each, simulation.BEGINNER, chance, MOST_MOVES)[0] for each in dealt]

    assert winners.count(goals.PLAYER) >= len(dealt) * 2 / 3


@pytest.mark.parametrize(
    ("face", "hands", "wanted"),
    [
        ("squirrel", ["swap red blue", "green"], {"card": "red"}),
        ("wolf", ["swap red blue", "green green green", "green"], {"card": "swap", "target": 2}),
        ("bee", ["red-slap red swap", "green"], {"card": "red-slap"}),
        ("octopus", ["red-switch red swap", "green"], {"card": "red-switch"}),
        ("sloth", ["swap red", "green green green"], {"card": "swap"}),
    ],
)
def test_each_of_the_cast_keeps_to_its_habit(face, hands, wanted):
    view = bots.CHARACTERS[face].narrow(engine.view(position("red", hands), 0))

    assert {field: {each.get(field) for each in view["legal"]} for field in wanted} == {
        field: {value} for field, value in wanted.items()
    }


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (played(["red-slap red", "green green"], play("red")), "one was a SLAP"),
        (played(["swap red", "green green green"], play("swap", target=1, color="red")), "a bigger hand"),
        (played(["swap red red red", "green"], play("red")), "could have swapped"),
        (
            played(["swap blue blue blue", "green green", "green"], play("swap", target=1, color="red")),
            "taken a smaller hand",
        ),
        (played(["red-switch blue", "green"], play("red-switch", color="green")), "did not have"),
        (
            played(
                ["swap", "green green"], play("swap", target=1, color="red"), rules={"last_card_acts": True}
            ),
            "gave the win away",
        ),
        (
            played(
                ["red blue", "red-slap green", "blue"],
                play("red"),
                play("red-slap"),
                {"loser": 0, "reason": "slowest"},
            ),
            "slow slap",
        ),
        (played(["red blue", "red"], play("red"), play("red")), "down to 1 card. The rest was luck"),
    ],
)
def test_a_tip_names_what_happened(moves, words):
    assert words in tips.tip(moves).words


def test_a_win_opens_the_next_stop_and_so_do_three_losses():
    def after(*stars):
        return progress.Progress(Attempt(stop="swap", stars=each) for each in stars)

    assert [after(*stars).furthest.number for stars in [(), (0, 0, 0), (1, 1), (1, 1, 1), (2,)]] == [
        1,
        1,
        1,
        2,
        2,
    ]


def test_every_match_earns_stars_and_a_goal_earns_its_own_once():
    attempts = [Attempt(stop="swap", stars=each) for each in (1, 3, 3, 0)]

    assert progress.Progress(attempts, from_other_matches=4, puzzles=["p001"]).total == 1 + 3 + 2 + 4 + 1


def test_nobody_has_fewer_stars_than_the_best_of_each_stop():
    """Which is what a player had before other matches counted."""
    chance = random.Random(1)
    for _ in range(200):
        attempts = [Attempt(stop=chance.choice(list(STOPS)), stars=chance.randrange(4)) for _ in range(30)]
        so_far = progress.Progress(attempts)

        assert so_far.total >= sum(so_far.stars.values())


def test_a_school_year_of_lessons_never_goes_three_weeks_without_a_prize():
    a_lesson = 4 * progress.FINISHED + progress.WON
    weeks = [prizes.unlocked(a_lesson * (week + 3), above=a_lesson * week) for week in range(36)]

    assert all(weeks)


def test_the_path_has_every_stop_in_its_order_and_leads_through_its_exercises():
    def next_step(*won, **others):
        return progress.Progress([Attempt(stop=key, stars=2) for key in won], **others).next_step.key

    assert [step for step in path.PATH if step in STOPS.values()] == list(STOPS.values())
    assert next_step() == "learn"
    assert next_step(exercises=["learn"]) == next_step(from_other_matches=1) == "swap"
    assert next_step("swap", "slap") == "puzzles-slap"
    assert next_step("swap", "slap", puzzles=path.STEPS["puzzles-slap"].puzzles) == "switch"


def test_a_loss_on_the_journey_does_not_end_a_run_of_wins():
    totals = Totals()
    for won, is_practice in [(True, False), (False, True), (True, True), (True, False)]:
        totals.add([Outcome(player_id=1, won=won, is_practice=is_practice, table_size=2, badges=[])])

    assert (totals.standings[1].wins, totals.standings[1].streak) == (3, 2)


@pytest.mark.parametrize(("times", "is_met"), [({}, False), ({"0": None}, False), ({"0": 400}, True)])
def test_slapping_in_time_takes_a_slap(times, is_met):
    race = {"loser": 2, "reason": "slowest", "times": times}
    moves = played(["red blue", "red-slap green", "blue"], play("red"), play("red-slap"), race)

    assert goals.NEVER_LAST.is_met(moves) == is_met


@pytest.mark.parametrize(("theirs", "is_met"), [("green green", True), ("green green green", False)])
def test_a_smaller_hand_goes_by_the_counts_that_were_showing(theirs, is_met):
    moves = played(["swap red red", theirs], play("swap", target=1, color="red"))

    assert goals.SMALLER_HAND.is_met(moves) == is_met


@pytest.mark.no_cover
def test_a_good_player_does_not_win_the_first_stop_without_its_swap():
    stop, chance = STOPS["swap"], random.Random(1)

    games = [
        simulation.play(stop, deals.deal(stop, chance), simulation.GOOD_PLAYER, chance, 100)
        for _ in range(30)
    ]

    assert sum(winner == goals.PLAYER and stop.goal.is_met(moves) for winner, moves in games) >= 28


@pytest.mark.no_cover
@pytest.mark.parametrize("key", ["squirrel", "wolf", "octopus", "last-card"])
def test_the_stops_where_hands_go_back_and_forth_end_in_good_time(key):
    stop, chance = STOPS[key], random.Random(1)
    dealt = [deals.deal(stop, chance) for _ in range(100)]

    lengths = [len(simulation.play(stop, each, simulation.BEGINNER, chance, MOST_MOVES)[1]) for each in dealt]

    assert sorted(lengths)[89] <= 120
