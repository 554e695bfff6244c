"""Holds a long poll, on a match or on a page's topics, until there is something new.

The wait comes before Django sees the request, since Django keeps a thread for each request in hand.
Django then answers it like any other request, refusals included.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from games.lib import validation
from games.lib.database import OUTAGE_ERRORS
from games.lib.refusals import Refusal
from games.matches.actions import visits
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator
from games.screens import actions as screens
from games.web.asgi.messages import Application, Message, Receive, Send, put_back
from games.web.connections import authentication, bans_and_logouts, scopes, subscriptions

LONGEST_HOLD_SECONDS = 25
_MATCH_PATH = re.compile(r"/api/v1/matches/([^/]+)")


class _Poll:
    def __init__(self, scope: scopes.Scope, gone: asyncio.Future[Message]) -> None:
        self.scope, self.gone, self.revision = scope, gone, 0
        self.is_over = asyncio.Event()
        gone.add_done_callback(lambda _: self.is_over.set())

    async def wait(self, seconds: int) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.is_over.wait(), seconds)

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
        hold = _hold_for(scope) if scope["method"] == "GET" else None
        if hold is None:
            return await inner(scope, receive, send)
        request = await receive()
        gone = asyncio.ensure_future(receive())
        try:
            with suppress(Refusal, *OUTAGE_ERRORS):
                await hold(_Poll(scope, gone))
        finally:
            is_still_there = gone.cancel()
        if is_still_there:
            await inner(scope, put_back(request, receive), send)

    return application


def _hold_for(scope: scopes.Scope) -> Callable[[_Poll], Awaitable[None]] | None:
    if scope["path"] == "/updates/":
        return _hold_for_topics
    path = _MATCH_PATH.fullmatch(scope["path"])
    query = scopes.query(scope) if path else {}
    is_well_formed = all(validation.is_count(query.get(name, "0")) for name in ("wait", "after", "hold"))
    if path is None or "wait" not in query or not is_well_formed:
        return None
    seconds = min(int(query.get("hold", LONGEST_HOLD_SECONDS)), LONGEST_HOLD_SECONDS)
    return partial(_hold_for_match, path[1], int(query["wait"]), seconds)


async def _hold_for_match(match_id: str, revision: int, seconds: int, poll: _Poll) -> None:
    poll.revision = revision
    if token := authentication.screen_token(poll.scope):
        return await _hold_for_screen(token, match_id, seconds, poll)
    viewer = await authentication.viewer_of(poll.scope)
    if viewer is None or viewer.player.is_barred:
        return None
    table = await visits.visit(match_id, viewer, revision=revision)
    bans_and_logouts.require_room(viewer.pk)
    with visits.subscribed(table, viewer, poll), bans_and_logouts.registered(viewer.pk, poll.end):
        poll.table_changed(await coordinator().table(match_id))
        await poll.wait(seconds)
        if not poll.gone.done():
            await visits.visit(match_id, viewer)  # Keeps the player present until Django has answered.


async def _hold_for_screen(token: str, match_id: str, seconds: int, poll: _Poll) -> None:
    screen, _table = await screens.table_for_token(token, match_id)
    with (
        coordinator().subscribers.subscribe(match_id, poll),
        bans_and_logouts.registered_screen(screen, poll.end),
    ):
        poll.table_changed(await coordinator().table(match_id))
        await poll.wait(seconds)


async def _hold_for_topics(poll: _Poll) -> None:
    subscription, since = subscriptions.read(scopes.query(poll.scope))
    with subscriptions.checked(subscription, poll.end):
        if not subscription.is_for(await authentication.viewer_of(poll.scope)):
            return
        topics = coordinator().topics
        with topics.subscribe(subscription.topics, poll.is_over.set), subscriptions.present(subscription):
            if not topics.changed(subscription.topics, since):
                await poll.wait(LONGEST_HOLD_SECONDS)
            if not poll.gone.done():
                subscriptions.keep_present(subscription)
