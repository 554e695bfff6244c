"""The page of a table that has just been dealt, which goes out with the update that tells of the deal."""

import asyncio
import time
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import is_valid_path, reverse
from django.utils import translation

from games.accounts.viewers import Viewer
from games.lib.bridge import in_thread
from games.lib.database import OUTAGE_ERRORS
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator
from games.matches.views import match_page
from games.web.connections import scopes
from games.web.connections.subscriptions import Subscription
from games.web.context_processors import IN_PLACE_HEADER

LONGEST_WAIT_SECONDS = 12  # A table waits 20 for its players.
_one_at_a_time = asyncio.Lock()  # Each thread that draws a page competes with the loop that plays the moves.


class DealtTable(NamedTuple):
    url: str
    html: str
    subscription: Subscription


async def page_for(match_id: str, scope: scopes.Scope, viewer: Viewer) -> DealtTable | None:
    """With None, the browser asks for whatever page it needs. The player arrives only when it connects."""
    with suppress(Refusal, TimeoutError, *OUTAGE_ERRORS):
        await coordinator().table(match_id)  # Loading it must not keep the others waiting.
        async with asyncio.timeout(LONGEST_WAIT_SECONDS), _one_at_a_time:
            table = await coordinator().table(match_id, latest=False)
            if table.status == "playing" and access.may_see(viewer, table):
                return await in_thread(_draw, scope, viewer, table)
    return None


def newly_dealt(subscription: Subscription, changed: dict[str, Any]) -> str | None:
    """The match that this update sends its page to, if any."""
    url = changed.get("assignment", subscription.assignment)
    if url != subscription.assignment:
        route = is_valid_path(url)
        return route.kwargs.get("match_id") if route else None
    return subscription.waiting_room if changed.get("match") == "playing" else None


def _draw(scope: scopes.Scope, viewer: Viewer, table: Table) -> DealtTable | None:
    """As if the socket's browser had asked for it."""
    url = reverse("match", args=[table.id])
    asked = {
        "method": "GET",
        "scheme": "https" if scope.get("scheme") == "wss" else "http",
        "path": url,
        "query_string": b"",
        "headers": [*scope["headers"], (IN_PLACE_HEADER.lower().encode(), b"1")],
    }
    request = ASGIRequest(scope | asked, BytesIO())
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:  # Its forms would be refused.
        return None
    request.META["CSRF_COOKIE"] = request.COOKIES[settings.CSRF_COOKIE_NAME]
    vars(request).update(viewer=viewer, user=viewer.player, began_at=time.time())
    with translation.override(viewer.player.language or scopes.browsers_language(scope)):
        response = match_page.draw(request, table)
    return DealtTable(url, response.text, vars(request)["subscription"])
