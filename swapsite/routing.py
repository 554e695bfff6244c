"""The ASGI application: sockets go to the consumers, and requests to Django's own handler."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

from games.matches.api.consumer import MatchConsumer
from games.screens.consumer import ScreenConsumer
from games.web.asgi.body_limit import limit_body
from games.web.asgi.disconnects import delay_disconnects
from games.web.asgi.long_polls import hold_long_polls
from games.web.asgi.messages import Application, Receive, Send
from games.web.asgi.metrics_endpoint import serve_metrics
from games.web.asgi.request_queue import queue_requests
from games.web.connections import authentication
from games.web.connections.scopes import Scope
from games.web.websocket.page_consumer import PageConsumer
from games.web.websocket.streams import carry_streams
from swapsite import background_jobs

_HTTP_MIDDLEWARE = [serve_metrics, limit_body, hold_long_polls, queue_requests, delay_disconnects]


class _NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


async def _match_socket(scope: Scope, receive: Receive, send: Send) -> None:
    consumer: Any = ScreenConsumer if authentication.screen_token(scope) else MatchConsumer
    await consumer.as_asgi()(scope, receive, send)


def build_application() -> Application:
    http: Any = get_asgi_application()
    for middleware in reversed(_HTTP_MIDDLEWARE):
        http = middleware(http)
    sockets: Any = [
        path("ws/v1/matches/<match_id>", _match_socket),  # type: ignore[arg-type]
        path("ws/updates", PageConsumer.as_asgi()),  # type: ignore[arg-type]
        re_path("", _NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
    ]
    routes: Any = URLRouter(sockets)
    streams = carry_streams(routes)

    async def websocket(scope: Scope, receive: Receive, send: Send) -> None:
        await (streams if scope["path"] == "/ws/streams" else routes)(scope, receive, send)

    router: Any = ProtocolTypeRouter({"http": http, "websocket": websocket, "lifespan": _lifespan})

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        background_jobs.start()  # Not every server sends lifespan events.
        await router(scope, receive, send)

    return application


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await background_jobs.stop()
    await send({"type": "lifespan.shutdown.complete"})
