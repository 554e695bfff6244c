"""Finds who is behind a socket, a long poll or a call: by token, by cookie, or by `?as=`."""

import re

from django.conf import settings
from django.http import parse_cookie

from games.accounts import devices, sessions, tokens
from games.accounts.models import Player
from games.lib.tasks import in_thread
from games.matches.runtime.coordinator import coordinator
from games.matches.services import screens, shared_tables
from games.web.connections.scopes import Scope, header, query

SCREEN_COOKIE = "screen"
_MATCH_PATH = re.compile(r"/(?:api|ws)/v1/matches/(\w+)(?:/.*)?")


async def player_of(scope: Scope) -> Player | None:
    """With `?as=`, None also means that the caller may not act as that player."""
    pool, cookies, chosen = coordinator().pool, _cookies(scope), query(scope).get("as")
    if (token := _bearer(scope)) is not None:
        player = await tokens.owner(pool, token) if token else None
        return player if player and chosen in (None, str(player.pk)) else None
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    current = await sessions.owner(pool, key)
    if chosen is None or (current and chosen == str(current.pk)):
        return current
    if not (chosen.isascii() and chosen.isdecimal() and len(chosen) < 19):
        return None
    player = await sessions.on_the_device(pool, int(chosen), key, cookies.get(devices.COOKIE, ""))
    return player if player and not player.is_barred and await _needs_no_password(player, scope) else None


def screen_token(scope: Scope) -> str | None:
    """A browser cannot give a socket a bearer token, so the TV's page asks for its cookie to be read."""
    token = _cookies(scope).get(SCREEN_COOKIE) if "screen" in query(scope) else _bearer(scope)
    return token if token and token.startswith(screens.TOKEN_PREFIX) else None


async def _needs_no_password(player: Player, scope: Scope) -> bool:
    """An adult with powers can only be played for, at a table that they share at this device."""
    if player.has_own_account:
        await in_thread(player.load_roles)
    if not player.is_protected:
        return True
    if not (path := _MATCH_PATH.fullmatch(scope["path"])):
        return False
    table = await coordinator().table(path[1])
    return shared_tables.shares_a_device(table, player)


def _bearer(scope: Scope) -> str | None:
    if (authorization := header(scope, b"authorization")) is None:
        return None
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _cookies(scope: Scope) -> dict[str, str]:
    return parse_cookie(header(scope, b"cookie") or "")
