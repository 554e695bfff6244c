"""Finds the player of a socket or a long poll, by token or by cookie."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from games.accounts import tokens
from games.accounts.models import Player
from games.accounts.sessions import SessionStore
from games.lib.refusals import unavailable
from games.lib.tasks import in_thread
from games.matches.runtime.coordinator import coordinator
from games.web.connections.scopes import Scope, header


async def player_of(scope: Scope) -> Player | None:
    if (authorization := header(scope, b"authorization")) is not None:
        scheme, _, token = authorization.partition(" ")
        return await tokens.owner(coordinator().pool, token.strip()) if scheme.lower() == "bearer" else None
    if coordinator().pool.is_down:  # Otherwise everyone who reconnects would hold a thread until a time-out.
        raise unavailable()
    return await in_thread(_logged_in_by, header(scope, b"cookie") or "")


def _logged_in_by(cookies: str) -> Player | None:
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None
