"""Who sits with whom in a round. A tabu search swaps players between tables to lower a cost."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import accumulate, permutations
from random import Random
from typing import NamedTuple

FEWEST_SEATS, MOST_SEATS = 3, 4

# Each cost outweighs any number of the ones below it that a swap can change.
_MUST_NOT_MEET = 10**8
_DEVICE_AT_TWO_TABLES = 10**6
_BOTS_AGAIN = 10**4
_MEETING_AGAIN, _EACH_MEETING = 40, 10
_SHARING_A_SCREEN = 25

_SWAPS_WEIGHED = 1_000_000  # About half a second, whatever the number of players.
_STEPS_WITHOUT_GAIN = 20_000

Seating = Sequence[Sequence[int]]  # The players at each table. The first has the first turn.


class PlannedTable(NamedTuple):
    heat: int  # Counted from 0.
    players: list[int]


def pair(
    players: Sequence[int],
    earlier: Seating,
    avoided: Mapping[int, Set[int]],
    devices: Mapping[int, str],
    chance: Random,
    announced: Seating = (),
) -> list[PlannedTable]:
    """Tables of three or four, or of fewer where only bots can make up the numbers.

    `earlier` has every table of the rounds before. The search starts from the `announced` tables, so that
    most of them survive when a player comes or goes. Players at one device get different heats.
    """
    fewest_tables, _heats = tables_and_heats(players, devices)
    tries = []
    for count in range(fewest_tables, min(len(players), fewest_tables + 1) + 1):
        sizes = _sizes(players, count)
        tables = _first_try(players, sizes, announced, chance)
        tables = _Search(tables, _heats_for(sizes, players, devices), earlier, avoided, devices).best(chance)
        tries.append(_separated(tables, avoided))
        if tries[-1] == tables:
            break
    tables = min(reversed(tries), key=_bots_needed)
    return _in_heats([_fair_order(table, earlier, chance) for table in tables], devices)


def tables_and_heats(players: Sequence[int], devices: Mapping[int, str]) -> tuple[int, int]:
    """How many of each. A few more tables, of three, are worth it if they save a heat."""
    fewest = math.ceil(len(players) / MOST_SEATS)
    counts = range(fewest, max(fewest, len(players) // FEWEST_SEATS) + 1)[:4]
    heats = {count: len(set(_heats_for(_sizes(players, count), players, devices))) for count in counts}
    return min(heats.items(), key=lambda each: each[1])


def is_playable(
    plan: Sequence[PlannedTable], avoided: Mapping[int, Set[int]], devices: Mapping[int, str]
) -> bool:
    """Whether a plan still holds, now that players may have been kept apart or have changed devices."""
    needed = Counter((heat, device) for heat, table in plan for device in _devices_at(table, devices))
    are_apart = all(avoided[player].isdisjoint(table) for _heat, table in plan for player in table)
    return are_apart and max(needed.values(), default=1) == 1


def _sizes(players: Sequence[int], tables: int) -> list[int]:
    return [len(players[number::tables]) for number in range(tables)]


def _first_try(
    players: Sequence[int], sizes: list[int], announced: Seating, chance: Random
) -> list[list[int]]:
    kept = sorted(([each for each in table if each in players] for table in announced), key=len, reverse=True)
    tables = [kept[number][:size] if number < len(kept) else [] for number, size in enumerate(sizes)]
    others = sorted(set(players).difference(*tables))
    chance.shuffle(others)
    for table, size in zip(tables, sizes, strict=True):
        table.extend(others.pop() for _seat in range(size - len(table)))
    return tables


def _heats_for(sizes: list[int], players: Sequence[int], devices: Mapping[int, str]) -> list[int]:
    """Each table's heat, in the fewest heats that give every player a device (the Gale-Ryser condition)."""
    sharing = Counter(devices.get(player) or player for player in players).values()
    for count in range(1, len(sizes)):
        seats = accumulate(sum(sizes[heat::count]) for heat in range(count))
        if all(so_far <= sum(min(each, heats) for each in sharing) for heats, so_far in enumerate(seats, 1)):
            return [number % count for number in range(len(sizes))]
    return list(range(len(sizes)))


class _Search:
    """Players are numbered from 0 here. `_cost_at[player][table]` is kept up to date through every swap."""

    def __init__(
        self,
        tables: Seating,
        heats: list[int],
        earlier: Seating,
        avoided: Mapping[int, Set[int]],
        devices: Mapping[int, str],
    ) -> None:
        self._ids = ids = [player for table in tables for player in table]
        self._table_of = [number for number, table in enumerate(tables) for _player in table]
        self._heats = heats
        self._sharers = [
            {number for number, other in enumerate(ids) if other != one and devices.get(other) == device}
            if (device := devices.get(one))
            else set()
            for one in ids
        ]
        met = Counter(two for table in earlier for two in permutations(table, 2))
        self._together = [[_cost_of(met[one, other], other in avoided[one]) for other in ids] for one in ids]
        for player, sharers in enumerate(self._sharers):
            for other in sharers:
                self._together[player][other] += _SHARING_A_SCREEN
        with_bots = Counter(player for table in earlier if len(table) < FEWEST_SEATS for player in table)
        least = min(with_bots[player] for player in ids)
        self._cost_at = [
            [_BOTS_AGAIN * (with_bots[player] - least) * (len(table) < FEWEST_SEATS) for table in tables]
            for player in ids
        ]
        for player in range(len(ids)):
            self._count(player, 1)

    def best(self, chance: Random) -> list[list[int]]:
        players, table_of = range(len(self._ids)), self._table_of
        best, lowest, cost, best_step = list(table_of), 0, 0, 0
        resting_until = [0 for _player in players]
        for step in range(1, _SWAPS_WEIGHED // len(players) + 1):
            unhappy = [player for player in players if self._cost_at[player][table_of[player]]]
            if not unhappy or step - best_step > min(_STEPS_WITHOUT_GAIN, len(players) ** 3):
                break
            one = chance.choice(unhappy)
            allowed = [
                (change, other)
                for change, other in self._swaps_of(one)
                if resting_until[other] < step or cost + change < lowest
            ]
            if not allowed:
                continue
            change = min(allowed)[0]
            other = chance.choice([other for each, other in allowed if each == change])
            if change > 0 and chance.random() > 0.1:  # Now and then a step uphill leaves a dead end.
                continue
            self._swap(one, other)
            resting_until[one] = resting_until[other] = step + chance.randint(1, 4)
            if (cost := cost + change) < lowest:
                best, lowest, best_step = list(table_of), cost, step
        return [
            [player for player, at in zip(self._ids, best, strict=True) if at == table]
            for table in range(len(self._heats))
        ]

    def _swaps_of(self, one: int) -> list[tuple[int, int]]:
        """How the cost would change, for each player at another table."""
        here, own, together = self._table_of[one], self._cost_at[one], self._together[one]
        clashing = {
            each for each in self._sharers[one] if self._heats[self._table_of[each]] == self._heats[here]
        }
        return [
            (
                own[there] - own[here] + theirs[here] - theirs[there]
                - 2 * (together[other] - _DEVICE_AT_TWO_TABLES * (other in clashing)),
                other,
            )
            for other, (there, theirs) in enumerate(zip(self._table_of, self._cost_at, strict=True))
            if there != here
        ]  # fmt: skip

    def _swap(self, one: int, other: int) -> None:
        for player, table in ((one, self._table_of[other]), (other, self._table_of[one])):
            self._count(player, -1)
            self._table_of[player] = table
            self._count(player, 1)

    def _count(self, player: int, sign: int) -> None:
        """Adds what this player's seat costs everyone else, or takes it away."""
        table = self._table_of[player]
        for costs, together in zip(self._cost_at, self._together[player], strict=True):
            costs[table] += sign * together
        for other in self._sharers[player]:
            for each, heat in enumerate(self._heats):
                if each != table and heat == self._heats[table]:
                    self._cost_at[other][each] += sign * _DEVICE_AT_TWO_TABLES


def _cost_of(meetings: int, is_avoided: bool) -> int:
    return _MUST_NOT_MEET * is_avoided + _MEETING_AGAIN * (meetings > 0) + _EACH_MEETING * meetings


def _separated(tables: Seating, avoided: Mapping[int, Set[int]]) -> list[list[int]]:
    """Whoever still sits with someone whom they must not meet moves, to a new table if need be."""
    result, moving = [list(table) for table in tables], []
    for table in result:
        while avoided[worst := max(table, key=lambda each: len(avoided[each] & {*table}))] & {*table}:
            table.remove(worst)
            moving.append(worst)
    for player in moving:
        free = [table for table in result if len(table) < MOST_SEATS and avoided[player].isdisjoint(table)]
        if free:
            min(free, key=len).append(player)
        else:
            result.append([player])
    return result


def _bots_needed(tables: Seating) -> int:
    return sum(max(0, FEWEST_SEATS - len(table)) for table in tables)


def _fair_order(table: Sequence[int], earlier: Seating, chance: Random) -> list[int]:
    """The first turn goes to whoever has had it least."""
    shuffled = chance.sample(table, len(table))
    first = min(shuffled, key=lambda player: sum(each[0] == player for each in earlier))
    return [first, *(player for player in shuffled if player != first)]


def _in_heats(tables: list[list[int]], devices: Mapping[int, str]) -> list[PlannedTable]:
    """No device is at two tables of one heat. A table keeps the heat that the search gave it, if it can."""
    players = [player for table in tables for player in table]
    wanted = _heats_for([len(table) for table in tables], players, devices)
    plan: list[PlannedTable] = []
    for _wanted, table in sorted(zip(wanted, tables, strict=True), key=lambda each: each[0]):
        needed = _devices_at(table, devices)
        busy = {heat for heat, other in plan if needed & _devices_at(other, devices)}
        plan.append(PlannedTable(min(set(range(len(busy) + 1)) - busy), table))
    return sorted(plan, key=lambda each: each.heat)


def _devices_at(table: Sequence[int], devices: Mapping[int, str]) -> set[str]:
    return {device for player in table if (device := devices.get(player))}
