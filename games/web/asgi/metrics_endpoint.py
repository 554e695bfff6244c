"""`GET /metrics`. It is answered ahead of Django, so by any host name, and however busy that is."""

import hmac

import prometheus_client
from django.conf import settings
from django.http import HttpResponse

from games.web.connections import scopes


def answer(scope: scopes.Scope) -> HttpResponse:
    given = (scopes.header(scope, b"authorization") or "").encode()
    if not hmac.compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
        text = "Send SWAPSITE_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(prometheus_client.generate_latest(), prometheus_client.CONTENT_TYPE_LATEST)
