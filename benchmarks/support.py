"""A throwaway site for one benchmark."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import psutil

from swapsite.ops.postgres.cluster import Cluster
from tests.support.client import Caller
from tests.support.rigging import Rigging
from tests.support.server import Server


def session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


@asynccontextmanager
async def throwaway_site(rate_limits: str = "off") -> AsyncIterator[tuple[Server, Caller, Rigging]]:
    with (
        tempfile.TemporaryDirectory() as home,
        Cluster(Path(home)).in_use() as database,
        Server(home, DATABASE_URL=database, SWAPSITE_RATE_LIMITS=rate_limits) as server,
    ):
        async with session() as http:
            anyone = Caller(http, server.url)
            yield server, anyone, Rigging(database, anyone)


def copy_rows(rigging: Rigging, table: str, source: str, **changed: str) -> None:
    query = "SELECT column_name FROM information_schema.columns WHERE table_name = %s AND is_identity = 'NO'"
    columns = [name for (name,) in rigging.sql(query, table)]
    names, values = (
        ", ".join(f'"{name}"' for name in columns),
        ", ".join(changed.get(name, f'old."{name}"') for name in columns),
    )
    rigging.sql(
        f"SET session_replication_role = replica; INSERT INTO {table} ({names}) SELECT {values} FROM {source}"
    )


def processes_of(server: int, home: str | None) -> list[psutil.Process]:
    """A server, and the Postgres that keeps its files in `home`."""
    if home is None:
        return [psutil.Process(server)]
    postgres = psutil.Process(int(Path(home, "postgres/postmaster.pid").read_text().split()[0]))
    return [psutil.Process(server), postgres, *postgres.children()]


def cpu_seconds(server: int, home: str | None) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes_of(server, home))
