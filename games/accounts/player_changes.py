"""Tells every server process that a player has changed, so that it checks their open connections.

The message goes through Postgres: it is sent only on commit, and a command in a shell can send it too.
"""

from collections.abc import AsyncIterator

from django.db import connection

from games.lib.database import notifications

_CHANNEL = "player_changed"


def announce(*players: int) -> None:
    with connection.cursor() as cursor:
        statement = "SELECT pg_notify(%s, player) FROM unnest(%s::text[]) player"
        cursor.execute(statement, [_CHANNEL, list(map(str, players))])


def has_listeners() -> bool:
    """Whether any server is running on this database."""
    with connection.cursor() as cursor:
        query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = %s"
        cursor.execute(query, [f"LISTEN {_CHANNEL}"])
        return cursor.fetchone() is not None


async def listen() -> AsyncIterator[int | None]:
    """Yields each changed player. It starts with None: anyone may have changed while nobody listened."""
    async for payload in notifications(_CHANNEL):
        yield None if payload is None else int(payload)
