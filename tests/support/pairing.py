"""Reads the plans of a tournament's rounds."""

from collections import Counter
from itertools import combinations


def tables_in(plans):
    return [table.players for plan in plans for table in plan]


def repeats(plans):
    met = Counter(two for table in tables_in(plans) for two in combinations(sorted(table), 2))
    return sum(met.values()) - len(met)
