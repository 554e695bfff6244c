"""Holds `GET /api/v1/matches/{id}?wait=REVISION` until there is a later one.

The wait comes before Django sees the request, since Django keeps a thread for each request in hand.
Django then answers it like any other request, refusals included.
"""

import asyncio
import re
from contextlib import suppress

from games.lib.database import OUTAGE_ERRORS
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator
from games.matches.services import access
from games.web.api import schemas
from games.web.api.schemas import LONGEST_HOLD_SECONDS
from games.web.asgi.messages import Application, Message, Receive, Send, put_back
from games.web.connections import authentication, credential_checks, scopes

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


def hold_long_polls(inner: Application) -> Application:
    async def application(scope: scopes.Scope, receive: Receive, send: Send) -> None:
        path = _PATH.fullmatch(scope["path"]) if scope["method"] == "GET" else None
        query = scopes.query(scope) if path else {}
        is_well_formed = all(schemas.is_count(query.get(name, "0")) for name in ("wait", "after", "hold"))
        if path is None or "wait" not in query or not is_well_formed:
            return await inner(scope, receive, send)
        seconds = min(int(query.get("hold", LONGEST_HOLD_SECONDS)), LONGEST_HOLD_SECONDS)
        poll, request = _Poll(int(query["wait"])), await receive()
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: poll.is_over.set())
        try:
            with suppress(Refusal, *OUTAGE_ERRORS):
                await _wait(scope, path[1], poll, seconds, gone)
        finally:
            is_still_there = gone.cancel()
        if is_still_there:
            await inner(scope, put_back(request, receive), send)

    return application


async def _wait(
    scope: scopes.Scope, match_id: str, poll: _Poll, seconds: int, gone: asyncio.Future[Message]
) -> None:
    player = await authentication.player_of(scope)
    if player is None or player.is_barred:
        return
    table = await access.visit(match_id, player, revision=poll.revision)
    credential_checks.require_room(player.pk)
    with access.subscribed(table, player, poll), credential_checks.registered(player.pk, poll.end):
        poll.table_changed(await coordinator().table(match_id))
        with suppress(TimeoutError):
            await asyncio.wait_for(poll.is_over.wait(), seconds)
        if not gone.done():
            await access.visit(match_id, player)  # Keeps the player present until Django has answered.
