"""`GET /metrics`. It comes before Django, so that it works by any host name, and waits in no queue."""

import hmac

import prometheus_client
from django.conf import settings
from django.http import HttpResponse

from games.web.asgi.messages import Application, Receive, Send, send_response
from games.web.connections import scopes


def serve_metrics(inner: Application) -> Application:
    async def application(scope: scopes.Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == "/metrics" and settings.METRICS_TOKEN:
            return await send_response(send, _response(scope))
        await inner(scope, receive, send)

    return application


def _response(scope: scopes.Scope) -> HttpResponse:
    given = (scopes.header(scope, b"authorization") or "").encode()
    if not hmac.compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
        text = "Send SWAPSITE_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(prometheus_client.generate_latest(), prometheus_client.CONTENT_TYPE_LATEST)
