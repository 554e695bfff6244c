"""Who sits with whom in a lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import permutations, product
from random import Random

from games.matches.domain.table import MOST_AT_A_DEVICE

TRIES = 10  # With children to keep apart, one try can leave the tables uneven.


def into_tables(
    children: Sequence[int],
    size: int,
    avoided: Mapping[int, Set[int]],
    chance: Random,
    devices: Mapping[int, str] | None = None,
    earlier: Iterable[Set[int]] = (),
) -> list[list[int]]:
    """At random, as evenly as can be, with at most `size` at each, and never two who avoid each other.

    Children at one device sit together, even if they are more than `size`. Those who shared an `earlier`
    table are parted where they can be.
    """
    parties = _parties(children, avoided, devices or {})
    fewest = min(len(parties), -(-sum(map(len, parties)) // size))
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    is_hard = met or len(parties) < len(children) or any(avoided[child] for child in children)
    plans = (
        _one_plan(parties, fewest, size, avoided, met, chance) for _try in range(TRIES if is_hard else 1)
    )

    def repeats(plan: list[list[int]]) -> int:
        return sum(met[pair] for table in plan for pair in permutations(table, 2))

    return min(plans, key=lambda plan: (len(plan), -min(map(len, plan)), repeats(plan)))


def _parties(
    children: Sequence[int], avoided: Mapping[int, Set[int]], devices: Mapping[int, str]
) -> list[list[int]]:
    """A device shows one table, so a child who cannot sit at that one waits."""
    parties: dict[object, list[int]] = defaultdict(list)
    for child in children:
        party = parties[devices.get(child) or child]
        if len(party) < MOST_AT_A_DEVICE and avoided[child].isdisjoint(party):
            party.append(child)
    return list(parties.values())


def _one_plan(
    parties: Sequence[list[int]],
    count: int,
    size: int,
    avoided: Mapping[int, Set[int]],
    met: Counter[tuple[int, int]],
    chance: Random,
) -> list[list[int]]:
    def fits(party: list[int], table: list[int]) -> bool:
        has_room = not table or len(table) + len(party) <= size
        return has_room and all(avoided[child].isdisjoint(table) for child in party)

    tables: list[list[int]] = [[] for _table in range(count)]
    shuffled = chance.sample(parties, len(parties))
    for party in sorted(shuffled, key=lambda each: (-len(each), -len(avoided[each[0]]))):
        if options := [table for table in tables if fits(party, table)]:
            # The emptiest comes first, which keeps the tables even.
            costs = [(len(table), sum(met[pair] for pair in product(party, table))) for table in options]
            options[costs.index(min(costs))].extend(party)
        else:
            tables.append(list(party))
    return tables
