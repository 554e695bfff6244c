"""The tables that a process has lately loaded or stored. Postgres has them all, so any may be dropped."""

from cachetools import TTLCache

from games.matches.domain.table import Table

MOST, KEPT_SECONDS = 10_000, 60


class TableCache(TTLCache[str, Table]):
    def __init__(self) -> None:
        super().__init__(MOST, KEPT_SECONDS)

    def drop(self, match_id: str) -> None:
        self.pop(match_id, None)

    def drop_those_of(self, player: int) -> None:
        """Cached tables hold a copy of the player's name."""
        with self.timer:  # Stops the cache's clock, so that nothing expires in the middle.
            for table in list(self.values()):
                if table.seat_of(player, even_if_left=True) is not None:
                    self.drop(table.id)
