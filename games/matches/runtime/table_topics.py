"""The topics that a change to a table touches. A move in a live match touches few, or none."""

from collections.abc import Collection, Iterator

from games.lib.topics import topic
from games.matches.domain.table import Table


def of_change(before: Table | None, after: Table, present: Collection[int]) -> Iterator[str]:
    yield from _boards_of(after)
    if before is None or {before.status, after.status} != {"playing"}:
        yield topic("match", after.id)
    is_reseated = before is None or (before.status, before.people) != (after.status, after.people)
    if is_reseated:
        yield from (topic("matches", each) for each in {*after.people, *(before.people if before else ())})
    if before is None or is_reseated or _as_listed(before) != _as_listed(after):
        yield from _lobby_of(after)
        yield from _lobby_of(before or after)
    # Someone who is watching a live match is told by its own socket.
    for player in {_whose_turn(after)} ^ {before and _whose_turn(before)}:
        if player and not (after.is_live and player in present):
            yield topic("turns", player)


def of_presence(table: Table) -> Iterator[str]:
    """A board shows who is away, and a lobby leaves out a table with nobody at it."""
    yield from _boards_of(table)
    if table.status == "waiting":
        yield from _lobby_of(table)


def _boards_of(table: Table) -> Iterator[str]:
    if table.group:
        yield topic("group", table.group)
    if table.event:
        yield topic("board", table.event)


def _as_listed(table: Table) -> object:
    return table.options, len(table.seats), table.expected, table.deserted_since is None


def _lobby_of(table: Table) -> list[str]:
    if table.options.visibility == "private":
        return []
    return [topic("lobby", table.group if table.options.visibility == "group" else "")]


def _whose_turn(table: Table) -> int | None:
    return table.seats[table.state.turn].person if table.status == "playing" else None
