"""Lets the writes that wait together share one commit."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import psycopg

from games.lib.tasks import spawn
from games.matches.storage.serialization import Rows, merged

LARGEST_BATCH = 200
PATIENCE_SECONDS = 0.1  # A batch that is stuck behind a row's lock must not hold up the next.


class _Write(NamedTuple):
    match_id: str
    rows: Rows
    stored: asyncio.Future[bool]


class GroupCommit:
    def __init__(self, write: Callable[[Rows], Awaitable[set[str]]]) -> None:
        """`write` stores rows in one transaction, and gives the ids of the matches that it stored."""
        self._write = write
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def store(self, match_id: str, rows: Rows) -> bool:
        """Returns after the commit. A match may have only one write in hand at a time."""
        write = _Write(match_id, rows, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if self._writer is None or self._writer.done():
            self._writer = spawn(self._keep_writing())
        return await write.stored

    async def _keep_writing(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            await asyncio.wait([spawn(self._commit(batch))], timeout=PATIENCE_SECONDS)

    async def _commit(self, batch: list[_Write]) -> None:
        # In one order, so that two processes never each hold a row that the other waits for.
        together = merged(write.rows for write in sorted(batch, key=lambda write: write.match_id))
        try:
            stored = await self._write(together)
        except Exception as error:
            for write in batch:
                if isinstance(error, psycopg.Error) and len(batch) > 1:
                    spawn(self._commit([write]))  # One match's bad row is no fault of the others.
                elif not write.stored.cancelled():
                    write.stored.set_exception(error)
        else:
            for write in batch:
                if not write.stored.cancelled():
                    write.stored.set_result(write.match_id in stored)
