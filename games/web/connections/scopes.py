"""Reads an ASGI scope, where there is no `HttpRequest`."""

from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from games.lib import site_address

Scope = dict[str, Any]


def header(scope: Scope, name: bytes) -> str | None:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), None)


def query(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1")))


def browsers_language(scope: Scope) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie") or "")
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language") or ""
    return get_language_from_request(request)


def has_own_origin(scope: Scope) -> bool:
    """Ports count. Programs send no origin, but a cookie always comes from a browser, which does."""
    origin, host = header(scope, b"origin"), header(scope, b"host") or ""
    if origin is None:
        return header(scope, b"authorization") is not None
    if origin and origin == site_address.public():
        return True
    is_secure = scope.get("scheme") == "wss" or (site_address.has_https() and site_address.is_public(host))
    return origin == f"{'https' if is_secure else 'http'}://{host}" and site_address.is_allowed(host)
