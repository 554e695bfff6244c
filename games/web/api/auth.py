"""A bearer token, or else the login cookie with Django's CSRF header."""

from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.viewers import Viewer
from games.lib import site_address
from games.lib.bridge import in_thread, on_loop
from games.lib.refusals import Refusal
from games.matches.runtime.coordinator import coordinator
from games.screens import actions as screens
from games.screens.models import Screen
from games.web.connections import authentication


class ApiRequest(ASGIRequest):
    """A request that has passed authentication."""

    auth: Viewer


class BearerToken(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        viewer = await viewers.aby_token(coordinator().pool, token.strip())
        if viewer and request.GET.get("as", str(viewer.pk)) != str(viewer.pk):
            raise devices.not_here()
        return _admit(viewer)


class LoginCookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: Any, key: Any) -> Viewer | None:
        is_another = request.GET.get("as", str(request.user.pk)) != str(request.user.pk)
        if "Authorization" in request.headers or not (is_another or viewers.current(request)):
            return None
        require_own_page(request)
        viewer = on_loop(authentication.viewer_of, request.scope) if is_another else viewers.current(request)
        if viewer is None:
            raise devices.not_here()
        return _admit(viewer)


class ScreenToken(HttpBearer):
    """Only the calls that show a match or a tournament take it."""

    async def __call__(self, request: Any) -> Screen | None:
        token = authentication.screen_token(request.scope)
        return await self.authenticate(request, token) if token else None

    async def authenticate(self, request: HttpRequest, token: str) -> Screen | None:
        return await in_thread(screens.with_token, token)


def require_own_page(request: HttpRequest) -> None:
    if check_csrf(request):
        if not site_address.is_own_origin(request):
            raise Refusal("forbidden", site_address.mismatch_message())
        raise Refusal(
            "forbidden", _("The login cookie works only from this site's own pages, with X-CSRFToken.")
        )


def _admit(viewer: Viewer | None) -> Viewer | None:
    if viewer and viewer.player.language:
        translation.activate(viewer.player.language)  # The middleware knows only the player behind a cookie.
    if viewer and viewer.player.is_barred:
        raise Refusal("banned", _("You cannot play here now. Open the site to see why."))
    return viewer


# Ninja's own CSRF check comes first, and would answer 403 to a caller who has no cookie at all.
TOKEN_OR_COOKIE = [BearerToken(), LoginCookie(csrf=False)]
