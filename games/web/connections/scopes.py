"""Who is behind a socket or a waiting poll, which Django's middleware never sees."""

from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request

from games.accounts import tokens
from games.accounts.models import Player
from games.lib.tasks import with_orm
from games.matches.runtime.coordinator import keeper

Scope = dict[str, Any]


class Credentials(NamedTuple):
    authorization: str | None
    session_key: str | None

    @classmethod
    def of(cls, scope: Scope) -> "Credentials":
        cookies = parse_cookie(header(scope, b"cookie") or "")
        return cls(header(scope, b"authorization"), cookies.get(settings.SESSION_COOKIE_NAME))

    @property
    def token(self) -> str:
        scheme, _, token = (self.authorization or "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    async def player(self) -> Player | None:
        if self.authorization is None:
            return await with_orm(self._by_cookie)
        return await tokens.owner_by(keeper().pool, self.token)

    def _by_cookie(self) -> Player | None:
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, Player) else None


def header(scope: Scope, name: bytes) -> str | None:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), None)


def browsers_language(scope: Scope) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie") or "")
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language") or ""
    return get_language_from_request(request)


def origin_is_ours(scope: Scope) -> bool:
    """Ports count. Programs send no origin, but a cookie always comes from a browser, which does."""
    origin, host = header(scope, b"origin"), header(scope, b"host") or ""
    if origin is None:
        return header(scope, b"authorization") is not None
    if origin == settings.SITE_URL:
        return True
    scheme = "https" if scope.get("scheme") == "wss" or settings.SESSION_COOKIE_SECURE else "http"
    return origin == f"{scheme}://{host}" and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )
