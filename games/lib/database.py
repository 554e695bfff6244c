"""Connections that psycopg makes without Django, and the errors that mean an outage."""

import atexit
import logging
import math
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import psycopg
from django import db
from django.conf import settings
from psycopg_pool import AsyncConnectionPool, ConnectionPool

from games.lib.refusals import Refusal, unavailable

logger = logging.getLogger(__name__)
_logged_at = -math.inf

LOGGED_EVERY_SECONDS = 10
SETTING_FOR = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}
# A database that has turned read-only raises an InternalError.
OUTAGE_ERRORS = (db.OperationalError, db.InternalError, psycopg.OperationalError, psycopg.InternalError)

# A row that another transaction holds: nothing was written, and it is worth trying again at once.
LOCK_ERRORS = (psycopg.errors.DeadlockDetected, psycopg.errors.LockNotAvailable)

# Whatever the cluster's default, an acknowledged move is on disk.
_SESSION = """
    SET synchronous_commit = on; SET statement_timeout = '10s'; SET lock_timeout = '200ms'; SET jit = off;
    SET TIME ZONE 'UTC'; SET client_encoding = 'UTF8'
"""


def connection_parameters() -> dict[str, Any]:
    database: dict[str, Any] = settings.DATABASES["default"]
    options = {name: value for name, value in database["OPTIONS"].items() if name != "pool"}
    return {name: database[key] for name, key in SETTING_FOR.items() if database[key]} | options


async def notifications(channel: str) -> AsyncIterator[str | None]:
    """Yields each payload. It starts with None, since any may have been missed while nobody listened."""
    async with await psycopg.AsyncConnection.connect(**connection_parameters(), autocommit=True) as listener:
        await listener.execute(f"LISTEN {channel}".encode())
        yield None
        async for notice in listener.notifies():
            yield notice.payload


def query(statement: str, parameters: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """As `Pool.query`, through the ORM's connection.

    For what every page asks. The ORM takes longer to build such a query, and Postgres to plan it, than to
    answer it. So it is prepared, which Django's own cursor cannot do.
    """
    with db.connection.cursor() as unprepared, db.connection.wrap_database_errors:
        return psycopg.Cursor(unprepared.connection).execute(statement, parameters, prepare=True).fetchall()


def first_line(error: BaseException) -> str:
    """The rest of Postgres's message may quote a row."""
    return " ".join(str(error).partition("\n")[0].split())


def refusal_for(error: BaseException) -> Refusal:
    """For one of `OUTAGE_ERRORS`. It logs the outage now and then, not for every caller."""
    global _logged_at
    if time.monotonic() - _logged_at > LOGGED_EVERY_SECONDS:
        _logged_at = time.monotonic()
        logger.warning("The database is away: %s", first_line(error))
    return unavailable()


@contextmanager
def cursor_outside_transaction() -> Iterator[Any]:
    """What it writes is committed at once, even inside `atomic`, and so holds no lock until that ends."""
    if not db.connection.in_atomic_block:
        with db.connection.cursor() as cursor:
            yield cursor
    else:
        with _side_pool().connection() as connection, connection.cursor() as cursor:
            yield cursor


@cache
def _side_pool() -> ConnectionPool[Any]:
    parameters = {**connection_parameters(), "autocommit": True}
    pool: ConnectionPool[Any] = ConnectionPool(
        kwargs=parameters,
        min_size=0,
        max_size=2,
        timeout=4,
        reconnect_timeout=2,
        check=ConnectionPool.check_connection,
        open=True,
    )
    atexit.register(pool.close)
    return pool


class Pool:
    """For the event loop. Each query is its own transaction, so a process that freezes holds no lock."""

    def __init__(self) -> None:
        self.is_down = False  # As of the latest query.
        self._drained_at, self._is_closed = -math.inf, False
        self._connections = AsyncConnectionPool(
            kwargs={**connection_parameters(), "autocommit": True},
            configure=_configure,
            min_size=1,
            max_size=8,
            max_idle=10,  # Idle ones close soon: the pool rotates, and a few warm ones are quicker.
            timeout=3,
            reconnect_timeout=2,  # Then the next request tries at once, instead of an ever longer back-off.
            open=False,
        )

    async def close(self) -> None:
        self._is_closed = True
        await self._connections.close()

    async def query(self, statement: str, parameters: Mapping[str, object]) -> list[tuple[Any, ...]]:
        if self._is_closed:
            raise unavailable()
        try:
            if self._connections.closed:
                await self._connections.open()
            connection = await self._connections.getconn()
            try:
                cursor = await connection.execute(statement.encode(), parameters, prepare=True)
                self.is_down = False
                return await cursor.fetchall()
            finally:
                await self._connections.putconn(connection)
        except LOCK_ERRORS:
            raise
        except OUTAGE_ERRORS as error:
            if self._is_closed:  # The server is stopping, which is no outage.
                raise unavailable() from error
            self.is_down = True
            if time.monotonic() - self._drained_at > 1:
                self._drained_at = time.monotonic()
                # The others have usually died too, or lead to the same standby.
                await self._connections.drain()
            raise refusal_for(error) from error


async def _configure(connection: psycopg.AsyncConnection[Any]) -> None:
    await connection.execute(_SESSION)
