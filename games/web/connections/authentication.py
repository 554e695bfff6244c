"""Finds the player of a socket or a long poll, by token or by cookie."""

from django.conf import settings
from django.http import parse_cookie

from games.accounts import sessions, tokens
from games.accounts.models import Player
from games.matches.runtime.coordinator import coordinator
from games.web.connections.scopes import Scope, header


async def player_of(scope: Scope) -> Player | None:
    if (authorization := header(scope, b"authorization")) is not None:
        scheme, _, token = authorization.partition(" ")
        return await tokens.owner(coordinator().pool, token.strip()) if scheme.lower() == "bearer" else None
    cookies = parse_cookie(header(scope, b"cookie") or "")
    return await sessions.owner(coordinator().pool, cookies.get(settings.SESSION_COOKIE_NAME, ""))
