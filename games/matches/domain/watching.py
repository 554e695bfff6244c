"""Those who watch a table by its code. `games.matches.access` says who may, and for how long."""

from collections.abc import Collection

from games.matches.domain.table import Table

MOST_WATCHERS = 100  # They are stored with every move. The earliest can come back with the code.


def add(table: Table, player: int) -> Table:
    if player in table.watchers:
        return table
    return table.replace(watchers=(*table.watchers, player)[-MOST_WATCHERS:])


def remove(table: Table, players: Collection[int | None]) -> Table:
    staying = tuple(each for each in table.watchers if each not in players)
    return table if staying == table.watchers else table.replace(watchers=staying)
