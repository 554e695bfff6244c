"""Refuses a request body that is too large. Django would first read all of it."""

import re

from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.web.api.responses import error_response
from games.web.asgi.messages import Application, Receive, Send, put_back, send_response
from games.web.connections import scopes

LARGEST_BODY, LARGEST_CLASS_LIST = 64 * 1024, 1024 * 1024


def largest_body(path: str) -> int:
    return LARGEST_CLASS_LIST if re.fullmatch(r"/groups/\d+/children/", path) else LARGEST_BODY


def too_large(scope: scopes.Scope) -> HttpResponse:
    with translation.override(scopes.browsers_language(scope)):
        message = _("That is too much to send: %(size)d KiB is the most.")
    return error_response(Refusal("too_large", message % {"size": largest_body(scope["path"]) // 1024}))


def limit_body(inner: Application) -> Application:
    """`swapsite serve` refuses sooner, while the body arrives. Other servers rely on this."""

    async def application(scope: scopes.Scope, receive: Receive, send: Send) -> None:
        body, more = b"", True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body, more = body + message.get("body", b""), message.get("more_body", False)
            if len(body) > largest_body(scope["path"]):
                return await send_response(send, too_large(scope))
        scope = {**scope, "arrived_at": timezone.now()}  # A slap is timed before any queue or query.
        await inner(scope, put_back({"type": "http.request", "body": body}, receive), send)

    return application
