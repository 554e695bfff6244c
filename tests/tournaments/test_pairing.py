from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.tournaments.pairing import PlannedTable, is_playable, pair
from tests.support.pairing import repeats, tables_in

NOBODY = defaultdict(set)


def rounds_of(count, rounds, seed=0, avoided=NOBODY, devices=None):
    chance, plans = Random(seed), []
    for _ in range(rounds):
        plans.append(pair(range(count), tables_in(plans), avoided, devices or {}, chance))
    return plans


def apart(pairs):
    avoided = defaultdict(set)
    for one, other in pairs:
        if one != other:
            avoided[one].add(other)
            avoided[other].add(one)
    return avoided


@pytest.mark.parametrize("count", [*range(3, 34), 299, 300])
def test_everyone_sits_once_at_tables_of_three_or_four_and_only_five_players_need_a_bot(count):
    tables = tables_in(rounds_of(count, 1))

    assert sorted(player for table in tables for player in table) == list(range(count))
    assert len(tables) == -(-count // 4)
    assert {len(table) for table in tables} <= ({2, 3} if count == 5 else {3, 4})


@given(st.integers())
def test_28_players_meet_nobody_twice_in_five_rounds(seed):
    assert repeats(rounds_of(28, 5, seed)) == 0


@settings(max_examples=20)
@given(st.integers())
def test_the_first_turn_is_spread(seed):
    firsts = Counter(table[0] for table in tables_in(rounds_of(28, 4, seed)))

    assert max(firsts.values()) <= 2
    assert len(firsts) >= 22


@settings(max_examples=20)
@given(st.integers(), st.integers(1, 6))
def test_five_players_take_turns_with_the_bot(seed, rounds):
    with_a_bot = Counter(
        each for table in tables_in(rounds_of(5, rounds, seed)) if len(table) == 2 for each in table
    )

    assert max(with_a_bot.values()) - min(with_a_bot[player] for player in range(5)) <= 1


@settings(max_examples=60)
@given(st.data(), st.integers(1, 12), st.integers())
def test_blocks_and_shared_devices_always_hold(data, count, seed):
    players = st.integers(0, count - 1)
    avoided = apart(data.draw(st.lists(st.tuples(players, players), max_size=30)))
    devices = data.draw(st.dictionaries(players, st.sampled_from("abcd")))

    for plan in rounds_of(count, 2, seed, avoided, devices):
        assert sorted(player for table in plan for player in table.players) == list(range(count))
        assert all(1 <= len(table.players) <= 4 for table in plan)
        assert not any(
            other in avoided[one] for table in plan for one, other in combinations(table.players, 2)
        )
        for one, other in combinations(plan, 2):
            at_both = {*map(devices.get, one.players)} & {*map(devices.get, other.players)}
            assert one.heat != other.heat or at_both <= {None}


def test_a_block_costs_no_bot_where_the_tables_can_be_arranged():
    plans = rounds_of(8, 3, avoided=apart([(0, 1), (2, 3), (4, 5)]))

    assert {len(table) for table in tables_in(plans)} == {4}


def test_of_four_with_a_block_nobody_is_left_alone_with_bots():
    assert [len(table) for table in tables_in(rounds_of(4, 1, avoided=apart([(0, 1)])))] == [2, 2]


@pytest.mark.parametrize(("tablets", "heats"), [(28, 1), (16, 2), (14, 2), (12, 3), (4, 7)])
def test_a_round_has_the_fewest_heats_that_give_each_child_a_tablet(tablets, heats):
    devices = {child: f"tablet {child % tablets}" for child in range(28)}

    for plan in rounds_of(28, 2, devices=devices):
        assert plan[-1].heat + 1 == heats
        assert all(len({devices[child] for child in table.players}) == len(table.players) for table in plan)


def test_the_announced_tables_survive_when_a_player_goes():
    first, second = rounds_of(28, 2)
    announced = tables_in([second])

    again = pair(range(1, 28), tables_in([first]), NOBODY, {}, Random(1), announced)

    assert {frozenset(table.players) for table in again} == {frozenset(table) - {0} for table in announced}


def test_a_plan_stops_being_playable_with_a_new_block_or_a_shared_device():
    plan = [PlannedTable(0, [1, 2, 3]), PlannedTable(0, [4, 5, 6])]

    assert is_playable(plan, apart([(1, 4)]), {1: "a", 2: "a"})
    assert not is_playable(plan, apart([(1, 2)]), {})
    assert not is_playable(plan, NOBODY, {1: "a", 4: "a"})
