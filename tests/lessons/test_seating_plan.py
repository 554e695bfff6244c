from collections import defaultdict
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.lessons.seating_plan import into_tables


def avoiding(*pairs):
    avoided = defaultdict(set)
    for one, other in pairs:
        avoided[one].add(other)
        avoided[other].add(one)
    return avoided


@pytest.mark.parametrize("count", [3, 4, *range(6, 41)])
def test_a_class_is_dealt_into_threes_and_fours(count):
    tables = into_tables(range(count), 4, avoiding((1, 2)) if count > 5 else avoiding(), Random(count))

    assert sorted(child for table in tables for child in table) == list(range(count))
    assert {len(table) for table in tables} <= {3, 4}
    assert count < 5 or not any(1 in table and 2 in table for table in tables)


@given(st.integers(1, 40), st.integers(2, 6), st.lists(st.sets(st.integers(0, 39), min_size=2, max_size=2)))
def test_everyone_has_one_seat_at_a_table_of_the_chosen_size_and_none_beside_someone_to_avoid(
    count, size, pairs
):
    tables = into_tables(range(count), size, avoiding(*pairs), Random(1))

    assert sorted(child for table in tables for child in table) == list(range(count))
    assert all(0 < len(table) <= size for table in tables)
    assert not any(pair <= set(table) for pair in pairs for table in tables)
