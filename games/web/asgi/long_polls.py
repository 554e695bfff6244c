"""Holds `GET /api/v1/matches/{id}?wait=REVISION` until there is a later one.

The wait comes before Django sees the request, since Django keeps a thread for each request in hand.
Django then answers as it would at once, refusals included.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from games.lib.database import AWAY
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import keeper
from games.matches.services import access
from games.web import triage
from games.web.api import schemas
from games.web.connections import credential_checks, scopes

LONGEST_HOLD_SECONDS = 25
_PATH = re.compile(r"/api/v1/matches/([^/]+)")


class _Poll:
    def __init__(self, revision: int) -> None:
        self.revision = revision
        self.is_over = asyncio.Event()

    def table_changed(self, table: Table) -> None:
        if table.revision > self.revision:
            self.is_over.set()

    def presence_changed(self) -> None:
        pass

    def database_lost(self) -> None:
        self.is_over.set()

    async def end(self) -> None:
        self.is_over.set()


async def hold(
    scope: scopes.Scope, hung_up: Callable[[], Awaitable[object]], answer: Callable[[], Awaitable[None]]
) -> None:
    """Any other request is answered at once."""
    path = _PATH.fullmatch(scope["path"]) if scope["method"] == "GET" else None
    if path is None:
        return await answer()
    query = triage.query_of(scope)
    is_well_formed = all(schemas.is_count(query.get(name, "0")) for name in ("wait", "after", "hold"))
    if "wait" not in query or not is_well_formed:
        return await answer()
    seconds = min(int(query.get("hold", LONGEST_HOLD_SECONDS)), LONGEST_HOLD_SECONDS)
    poll = _Poll(int(query["wait"]))
    gone = asyncio.ensure_future(hung_up())
    gone.add_done_callback(lambda _: poll.is_over.set())
    try:
        with suppress(Refusal, *AWAY):
            await _wait(scope, path[1], poll, seconds, gone)
        if gone.cancel():
            await answer()
    finally:
        gone.cancel()


async def _wait(
    scope: scopes.Scope, match_id: str, poll: _Poll, seconds: int, gone: asyncio.Future[object]
) -> None:
    player = await scopes.Credentials.of(scope).player()
    if player is None or player.is_barred:
        return
    table = await access.visit(match_id, player, revision=poll.revision)
    credential_checks.require_room(player.pk)
    with access.attending(table, player, poll), credential_checks.checking(player.pk, poll.end):
        poll.table_changed(await keeper().table(match_id))
        with suppress(TimeoutError):
            await asyncio.wait_for(poll.is_over.wait(), seconds)
        if not gone.done():
            await access.visit(match_id, player)  # So as to stay present until Django has answered.
