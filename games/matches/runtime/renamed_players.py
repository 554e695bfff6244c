"""Keeps a player's old name out of the cached tables.

Dropping those tables is not enough: a change that was already under way would put its copy back.
"""

from cachetools import TTLCache
from msgspec.structs import replace

from games.accounts import player_rows
from games.accounts.models import Player
from games.lib.database import Pool
from games.matches.domain.table import Table
from games.matches.runtime.cache import TableCache

KEPT_SECONDS = 120  # Longer than any request holds a copy of its player.


class RenamedPlayers:
    def __init__(self, pool: Pool, cache: TableCache) -> None:
        self._pool, self._cache = pool, cache
        self._changed: TTLCache[int | None, Player] = TTLCache(10_000, KEPT_SECONDS)

    async def player_changed(self, player: int | None) -> None:
        """None means any player. Calls must not overlap, or an older name could be noted last."""
        if player is None:
            self._changed.clear()
            self._cache.clear()
            return
        self._changed.pop(player, None)
        self._cache.drop_those_of(player)
        statement = f"SELECT {player_rows.COLUMNS} FROM accounts_player player WHERE id = %(player)s"
        found = await self._pool.query(statement, {"player": player})
        self._changed[player] = player_rows.read(found[0]) if found else Player(name="", avatar="mouse")
        self._cache.drop_those_of(player)

    def applied_to(self, table: Table) -> Table:
        if not any(seat.player in self._changed for seat in table.seats):
            return table
        seats = list(table.seats)
        for number, seat in enumerate(seats):
            if player := self._changed.get(seat.player):
                seats[number] = replace(
                    seat,
                    name=player.name_at(table.group),
                    avatar=player.avatar,
                    card_back=player.card_back,
                    table_color=player.table_color,
                )
        return table.replace(seats=tuple(seats))
