"""How a process that has no Redis learns that it is not alone on its database."""

import secrets
from collections.abc import Callable
from typing import Any

import psycopg

from games.lib.database import Pool, connection_parameters

_PREFIX = "swapsite process "
_OWN_NAME = _PREFIX + secrets.token_hex(8)


async def are_others_running(pool: Pool) -> bool:
    statement = """
        SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
        AND starts_with(application_name, %(prefix)s) AND application_name <> %(own)s"""
    return bool(await pool.query(statement, {"prefix": _PREFIX, "own": _OWN_NAME}))


async def watch(pool: Pool, on_finding: Callable[[], None]) -> None:
    """Returns only if the connection fails. That connection is also what the others find."""
    parameters: dict[str, Any] = connection_parameters() | {"application_name": _OWN_NAME}
    async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as listener:
        await listener.execute("LISTEN process_started")
        await listener.execute("SELECT pg_notify('process_started', %s)", [_OWN_NAME])
        if await are_others_running(pool):
            on_finding()
        async for notice in listener.notifies():
            if notice.payload != _OWN_NAME:
                on_finding()
