"""What a request passes before Django sees it: the size limit, a poll's wait, and the queue."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.lib.refusals import Refusal, unavailable
from games.web import errors
from games.web.api.responses import refused
from games.web.asgi import long_polls, request_queue
from games.web.connections import scopes

LARGEST_BODY, LARGEST_CLASS_LIST = 64 * 1024, 1024 * 1024

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


def largest_body(path: str) -> int:
    return LARGEST_CLASS_LIST if re.fullmatch(r"/groups/\d+/children/", path) else LARGEST_BODY


def too_large(scope: scopes.Scope) -> HttpResponse:
    with translation.override(scopes.browsers_language(scope)):
        message = _("That is too much to send: %(size)d KiB is the most.")
    return refused(Refusal("too_large", message % {"size": largest_body(scope["path"]) // 1024}))


async def pass_through(django: Any, scope: scopes.Scope, receive: Receive, send: Send) -> None:
    body, more = b"", True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > largest_body(scope["path"]):  # `swapsite serve` refuses sooner; other servers do not.
            await send_response(send, too_large(scope))
            return
    scope = {**scope, "arrived_at": timezone.now()}  # A slap is stamped before any query.
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        if unread:
            return unread.pop()
        if scope["method"] == "POST" and not scope["path"].startswith("/api/"):
            # A second tap hangs up on the first. Django is never told, or it would stop the view halfway.
            await asyncio.Future()
        return await receive()

    async def answer() -> None:
        try:
            async with request_queue.admitted(scope):
                await django(scope, replay, send)
        except Refusal:
            with translation.override(scopes.browsers_language(scope)):
                response = errors.outage(scope["path"], unavailable())
            await send_response(send, response)

    await long_polls.hold(scope, hung_up=receive, answer=answer)


async def send_response(send: Send, response: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
