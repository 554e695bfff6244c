"""A connection is checked when it opens. This checks it again whenever its player changes."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings

from games.accounts import player_changes
from games.lib.database import AWAY
from games.lib.refusals import Refusal
from games.lib.tasks import logging_failure, spawn, with_orm
from games.matches.runtime.coordinator import keeper
from games.moderation import match_actions

CONNECTIONS_PER_PLAYER = 32  # Sockets and waiting polls, on one process.

Check = Callable[[], Awaitable[None]]
_checks: dict[int, set[Check]] = {}
changes_heard = 0  # A connection that is still finding out who its player is can miss one.


def require_room(player: int) -> None:
    if len(_checks.get(player, ())) >= CONNECTIONS_PER_PLAYER and settings.RATE_LIMITS:
        raise Refusal("rate_limited", "This player has too many connections open.")


@contextmanager
def checking(player: int, check: Check) -> Iterator[None]:
    checks = _checks.setdefault(player, set())
    checks.add(check)
    try:
        yield
    finally:
        checks.remove(check)
        if not checks:
            del _checks[player]


async def watch() -> None:
    global changes_heard
    async for changed in player_changes.listen():
        changes_heard += 1
        players = list(_checks) if changed is None else [changed]
        spawn(_run([check for player in players for check in _checks.get(player, ())], changed))
        await keeper().names.player_changed(changed)


async def _run(checks: list[Check], changed: int | None) -> None:
    for check in checks:
        await logging_failure(_insist(check), "check a connection")
    await logging_failure(with_orm(match_actions.unseat_the_barred, changed), "unseat a barred player")


async def _insist(check: Check) -> None:
    """A ban must not miss a socket because the database was busy just then."""
    while True:
        with suppress(Refusal, *AWAY):
            return await check()
        await asyncio.sleep(1)
