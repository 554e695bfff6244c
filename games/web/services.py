"""The background work of a server process."""

import asyncio

from games.background import every, spawn
from games.matches.keeper import keeper
from games.web import doorman

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Harmless to call again."""
    if not _tasks:
        _tasks.append(spawn(keeper().keep_sweeping()))
        _tasks.append(spawn(every(1, doorman.watch, "listen for changes to players")))


async def stop() -> None:
    for task in _tasks:
        task.cancel()
    await keeper().close()
