"""Finds who is behind a socket, a long poll or a call: by token, by cookie, or by `?as=`."""

import re

from django.conf import settings
from django.http import parse_cookie

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.viewers import Viewer
from games.matches import access
from games.matches.runtime.coordinator import coordinator
from games.screens import actions as screens
from games.web.connections.scopes import Scope, header, query

SCREEN_COOKIE = "screen"
_MATCH_PATH = re.compile(r"/(?:api|ws)/v1/matches/(\w+)(?:/.*)?")


async def viewer_of(scope: Scope) -> Viewer | None:
    """With `?as=`, None also means that the caller may not act as that player."""
    pool, cookies, chosen = coordinator().pool, _cookies(scope), query(scope).get("as")
    if (token := _bearer(scope)) is not None:
        viewer = await viewers.aby_token(pool, token) if token else None
        return viewer if viewer and chosen in (None, str(viewer.pk)) else None
    current = await viewers.aby_session(pool, cookies.get(settings.SESSION_COOKIE_NAME, ""))
    if chosen is None or (current and chosen == str(current.pk)):
        return current
    device = current.device if current else devices.key_in_cookie(cookies.get(devices.COOKIE, ""))
    other = next((each for each in await viewers.aon_device(pool, device) if str(each.pk) == chosen), None)
    return other if other and not other.player.is_barred and await _needs_no_password(other, scope) else None


def screen_token(scope: Scope) -> str | None:
    """A browser cannot give a socket a bearer token, so the TV's page asks for its cookie to be read."""
    token = _cookies(scope).get(SCREEN_COOKIE) if "screen" in query(scope) else _bearer(scope)
    return token if token and token.startswith(screens.TOKEN_PREFIX) else None


async def _needs_no_password(viewer: Viewer, scope: Scope) -> bool:
    """An adult with powers can only be played for, at a table that they share at this device."""
    if not viewer.is_protected:
        return True
    path = _MATCH_PATH.fullmatch(scope["path"])
    return path is not None and access.shares_the_screen(viewer, await coordinator().table(path[1]))


def _bearer(scope: Scope) -> str | None:
    if (authorization := header(scope, b"authorization")) is None:
        return None
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _cookies(scope: Scope) -> dict[str, str]:
    return parse_cookie(header(scope, b"cookie") or "")
