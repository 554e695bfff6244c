"""The ASGI application: sockets go to the consumer, and requests through the gate to Django."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.urls import path, re_path

from games.web import callers, gate, handlers, scrape, services
from games.web.consumer import MatchConsumer
from games.web.gate import Receive, Send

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
            await gate.send_response(send, scrape.answer(scope))
        elif scope["type"] == "http":
            is_static = scope["path"].startswith(settings.STATIC_URL)
            await gate.pass_through(static_files if is_static else site, scope, receive, send)

    return application


async def _refuse_socket(scope: callers.Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
