"""Limits how many requests Django runs at once. Their threads compete with the loop that plays the moves."""

import asyncio
import re

from django.utils import translation

from games.lib.refusals import unavailable
from games.matches.runtime.coordinator import coordinator
from games.web import errors
from games.web.asgi.messages import Application, Receive, Send, send_response
from games.web.connections import scopes

PAGES_AT_ONCE, MATCH_CALLS_AT_ONCE = 1, 4
LONGEST_TURN_SECONDS = 0.5  # A request that takes longer is waiting for something, so the next may begin.
_NOT_QUEUED = re.compile(r"/static/.*|/api/v1/matches/[^/]+/bank")
_MATCH_CALL = re.compile(r"[A-Z]+ (/api/v1/(join|matches/.*)|/healthz)|POST /api/v1/matches")


def queue_requests(inner: Application) -> Application:
    """Calls about a match have their own queue, so that a move never waits behind a crowd of pages."""
    pages, match_calls = asyncio.Semaphore(PAGES_AT_ONCE), asyncio.Semaphore(MATCH_CALLS_AT_ONCE)

    async def application(scope: scopes.Scope, receive: Receive, send: Send) -> None:
        if _NOT_QUEUED.fullmatch(scope["path"]):
            return await inner(scope, receive, send)
        queue = match_calls if _MATCH_CALL.fullmatch(f"{scope['method']} {scope['path']}") else pages
        # In an outage, each request ahead would wait for its own time-out.
        if queue.locked() and coordinator().pool.is_down:
            with translation.override(scopes.browsers_language(scope)):
                response = errors.outage(scope["path"], unavailable())
            return await send_response(send, response)
        async with queue:
            answering = asyncio.ensure_future(inner(scope, receive, send))
            await asyncio.wait([answering], timeout=LONGEST_TURN_SECONDS)
        await answering

    return application
