"""The ASGI application: sockets go to the consumer, and requests through the gate to Django."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path

from games.web import callers, gate, handlers, queues, scrape, services
from games.web.consumer import MatchConsumer
from games.web.gate import Receive, Send

Application = Callable[[callers.Scope, Receive, Send], Awaitable[None]]


def route() -> Application:
    routes: Any = [
        path("ws/v1/matches/<match_id>", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
        re_path("", _refuse_socket),  # type: ignore[arg-type]
    ]
    sockets: Any = URLRouter(routes)
    site, program_calls, static_files = handlers.Site(), handlers.ProgramCalls(), handlers.StaticFiles()

    def handler_for(scope: callers.Scope) -> ASGIHandler:
        if scope["path"].startswith(settings.STATIC_URL):
            return static_files
        is_a_program = callers.header(scope, b"authorization") is not None
        return program_calls if is_a_program and queues.is_play(scope["method"], scope["path"]) else site

    async def application(scope: callers.Scope, receive: Receive, send: Send) -> None:
        services.start()
        if scope["type"] == "websocket":
            await sockets(scope, receive, send)
        elif scope["type"] == "http" and scope["path"] == "/metrics" and settings.METRICS_TOKEN:
            await gate.send_response(send, scrape.answer(scope))
        elif scope["type"] == "http":
            await gate.pass_through(handler_for(scope), scope, receive, send)

    return application


async def _refuse_socket(scope: callers.Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
