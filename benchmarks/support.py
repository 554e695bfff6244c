"""A throwaway site for one benchmark."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from swapsite.ops.postgres.cluster import Cluster
from tests.support.client import Caller
from tests.support.rigging import Rigging
from tests.support.server import Server


def session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


@asynccontextmanager
async def throwaway_site() -> AsyncIterator[tuple[Server, Caller, Rigging]]:
    with (
        tempfile.TemporaryDirectory() as home,
        Cluster(Path(home)).in_use() as database,
        Server(home, DATABASE_URL=database, SWAPSITE_RATE_LIMITS="off") as server,
    ):
        async with session() as http:
            anyone = Caller(http, server.url)
            yield server, anyone, Rigging(database, anyone)
