"""Who sits with whom in a lesson."""

from collections.abc import Mapping, Sequence, Set
from random import Random

TRIES = 10  # With children to keep apart, one try can leave the tables uneven.


def into_tables(
    children: Sequence[int], size: int, avoided: Mapping[int, Set[int]], chance: Random
) -> list[list[int]]:
    """At random, as evenly as can be, with at most `size` at each, and never two who avoid each other."""
    fewest = -(-len(children) // size)
    is_hard = any(avoided[child] for child in children)
    plans = (_one_plan(children, fewest, size, avoided, chance) for _try in range(TRIES if is_hard else 1))
    return min(plans, key=lambda plan: (len(plan), -min(map(len, plan))))


def _one_plan(
    children: Sequence[int], count: int, size: int, avoided: Mapping[int, Set[int]], chance: Random
) -> list[list[int]]:
    tables: list[list[int]] = [[] for _table in range(count)]
    shuffled = chance.sample(children, len(children))
    for child in sorted(shuffled, key=lambda each: -len(avoided[each])):
        if options := [each for each in tables if len(each) < size and avoided[child].isdisjoint(each)]:
            min(options, key=len).append(child)
        else:
            tables.append([child])
    return tables
