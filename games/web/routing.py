"""The ASGI application: sockets go to the consumer, and requests through the gate to Django."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.http import HttpResponse
from django.urls import path, re_path
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.web import callers, handlers, polls, scrape, services, turns
from games.web.api.answers import refused
from games.web.consumer import MatchConsumer

LARGEST_BODY, LARGEST_CLASS_LIST = 64 * 1024, 1024 * 1024

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[callers.Scope, Receive, Send], Awaitable[None]]


def route() -> Application:
    routes: Any = [
        path("ws/v1/matches/<match_id>", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
        re_path("", _refuse_socket),  # type: ignore[arg-type]
    ]
    sockets: Any = URLRouter(routes)
    site, static_files = handlers.Site(), handlers.StaticFiles()

    async def application(scope: callers.Scope, receive: Receive, send: Send) -> None:
        services.start()
        if scope["type"] == "websocket":
            await sockets(scope, receive, send)
        elif scope["type"] == "http" and scope["path"] == "/metrics" and settings.METRICS_TOKEN:
            await _send_response(send, scrape.answer(scope))
        elif scope["type"] == "http":
            is_static = scope["path"].startswith(settings.STATIC_URL)
            await _gate(static_files if is_static else site, scope, receive, send)

    return application


async def _refuse_socket(scope: callers.Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def largest_body(path: str) -> int:
    return LARGEST_CLASS_LIST if re.fullmatch(r"/groups/\d+/children/", path) else LARGEST_BODY


def too_large(scope: callers.Scope) -> HttpResponse:
    with translation.override(callers.browsers_language(scope)):
        message = _("That is too much to send: %(size)d KiB is the most.")
    return refused(Refusal("too_large", message % {"size": largest_body(scope["path"]) // 1024}))


async def _gate(django: Any, scope: callers.Scope, receive: Receive, send: Send) -> None:
    body, more = b"", True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > largest_body(scope["path"]):  # `swapsite serve` refuses sooner; other servers do not.
            await _send_response(send, too_large(scope))
            return
    scope = {**scope, "arrived_at": timezone.now()}  # A slap is stamped before any query.
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    async def answer() -> None:
        async with turns.turn(scope["method"], scope["path"]):
            await django(scope, replay, send)

    await polls.hold(scope, hung_up=receive, answer=answer)


async def _send_response(send: Send, response: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
