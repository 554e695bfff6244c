"""Connections that psycopg makes without Django, and the errors that mean that Postgres is away."""

import logging
import math
import time
from collections.abc import Mapping
from typing import Any

import psycopg
from django import db
from django.conf import settings
from psycopg_pool import AsyncConnectionPool

from games.refusal import unavailable

logger = logging.getLogger(__name__)

SAME_OUTAGE_SECONDS = 10
SETTING_FOR = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}
# A database that has turned read-only raises an InternalError.
AWAY = (db.OperationalError, db.InternalError, psycopg.OperationalError, psycopg.InternalError)

# Whatever the cluster's default, an acknowledged move is on disk.
_SESSION = """
    SET synchronous_commit = on; SET statement_timeout = '10s'; SET jit = off;
    SET TIME ZONE 'UTC'; SET client_encoding = 'UTF8'
"""


def connection_parameters() -> dict[str, Any]:
    database: dict[str, Any] = settings.DATABASES["default"]
    options = {name: value for name, value in database["OPTIONS"].items() if name != "pool"}
    return {name: database[key] for name, key in SETTING_FOR.items() if database[key]} | options


class Pool:
    """For the event loop. Each query is its own transaction, so a process that freezes holds no lock."""

    def __init__(self) -> None:
        self._failed_at = -math.inf
        self._connections = AsyncConnectionPool(
            kwargs={**connection_parameters(), "autocommit": True},
            configure=_configure,
            min_size=1,
            max_size=8,
            timeout=3,
            reconnect_timeout=2,  # Then the next request tries at once, instead of an ever longer back-off.
            open=False,
        )

    async def close(self) -> None:
        await self._connections.close()

    async def query(self, statement: str, parameters: Mapping[str, object]) -> list[tuple[Any, ...]]:
        try:
            if self._connections.closed:
                await self._connections.open()
            async with self._connections.connection() as connection:
                cursor = await connection.execute(statement.encode(), parameters)
                return await cursor.fetchall()
        except psycopg.errors.DeadlockDetected:
            raise
        except AWAY as error:
            since_the_last, self._failed_at = time.monotonic() - self._failed_at, time.monotonic()
            if since_the_last > SAME_OUTAGE_SECONDS:
                logger.warning("The database is away: %s", str(error).partition("\n")[0])
            if since_the_last > 1:
                await self._connections.drain()  # When one connection has died, the others usually have too.
            raise unavailable() from error


async def _configure(connection: psycopg.AsyncConnection[Any]) -> None:
    await connection.execute(_SESSION)
