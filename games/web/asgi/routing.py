"""The ASGI application: sockets go to the consumer, and requests through the gate to Django."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.urls import path, re_path

from games.annex import annex
from games.web import background_jobs, handlers, triage
from games.web.asgi import body_limit, metrics_endpoint
from games.web.asgi.body_limit import Receive, Send
from games.web.connections import scopes
from games.web.websocket.match_consumer import MatchConsumer

Application = Callable[[scopes.Scope, Receive, Send], Awaitable[None]]


def route() -> Application:
    routes: Any = [
        path("ws/v1/matches/<match_id>", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
        re_path("", _refuse_socket),  # type: ignore[arg-type]
    ]
    sockets: Any = URLRouter(routes)
    site, static_files = handlers.site(), handlers.StaticFiles()
    program_calls, annexed_pages = handlers.ProgramCalls(), handlers.AnnexedPages()

    async def django(scope: Any, receive: Receive, send: Send) -> None:
        handler: Any = site
        if scope["path"].startswith(settings.STATIC_URL):
            handler = static_files
        elif triage.is_play(scope) and scopes.header(scope, b"authorization") is not None:
            handler = program_calls
        elif annex().is_ready and triage.suits_the_annex(scope):
            handler = annexed_pages
        await handler(scope, receive, send)

    async def application(scope: scopes.Scope, receive: Receive, send: Send) -> None:
        background_jobs.start()
        if scope["type"] == "websocket":
            await sockets(scope, receive, send)
        elif scope["type"] == "http" and scope["path"] == "/metrics" and settings.METRICS_TOKEN:
            await body_limit.send_response(send, metrics_endpoint.answer(scope))
        elif scope["type"] == "http":
            await body_limit.pass_through(django, scope, receive, send)

    return application


async def _refuse_socket(scope: scopes.Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
