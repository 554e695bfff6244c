"""Checks open sockets and polls again whenever their player changes, so that a ban or logout ends them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings

from games.accounts import player_changes
from games.lib.bridge import in_thread
from games.lib.database import OUTAGE_ERRORS
from games.lib.refusals import Refusal
from games.lib.tasks import log_failure, spawn
from games.matches.runtime.coordinator import coordinator
from games.moderation.actions import match_actions
from games.screens.models import Screen

CONNECTIONS_PER_PLAYER = 32  # Sockets and waiting polls, on one process.
NOBODY, CONNECTIONS_OF_NOBODY = 0, 1000  # All who have a page open with no login.

Check = Callable[[], Awaitable[None]]
_checks: dict[int, set[Check]] = {}
changes_heard = 0  # A connection that is still finding out who its player is can miss one.


def require_room(player: int) -> None:
    most = CONNECTIONS_OF_NOBODY if player == NOBODY else CONNECTIONS_PER_PLAYER
    if len(_checks.get(player, ())) >= most and settings.RATE_LIMITS:
        raise Refusal("rate_limited", "This player has too many connections open.")


@contextmanager
def registered(player: int, check: Check) -> Iterator[None]:
    checks = _checks.setdefault(player, set())
    checks.add(check)
    try:
        yield
    finally:
        checks.remove(check)
        if not checks:
            del _checks[player]


def registered_screen(screen: Screen, check: Check) -> AbstractContextManager[None]:
    """Its connections count as those of the player who paired it, and are checked when they change."""
    player = screen.paired_by_id or NOBODY
    require_room(player)
    return registered(player, check)


async def watch() -> None:
    global changes_heard
    async for changed in player_changes.listen():
        changes_heard += 1
        players = list(_checks) if changed is None else [changed]
        spawn(_run([check for player in players for check in _checks.get(player, ())], changed))
        await coordinator().renamed.player_changed(changed)


async def _run(checks: list[Check], changed: int | None) -> None:
    for check in checks:
        await log_failure(_retry(check), "check a connection")
    await log_failure(in_thread(match_actions.unseat_barred_players, changed), "unseat a barred player")


async def _retry(check: Check) -> None:
    """A ban must not miss a socket because the database was busy just then."""
    while True:
        with suppress(Refusal, *OUTAGE_ERRORS):
            return await check()
        await asyncio.sleep(1)
