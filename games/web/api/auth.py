"""A bearer token, or else the login cookie with Django's CSRF header."""

from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from games.accounts import tokens
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.matches.runtime.coordinator import coordinator


class ApiRequest(ASGIRequest):
    """A request that has passed authentication."""

    auth: Player


class BearerToken(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return _admit(await tokens.owner(coordinator().pool, token.strip()))


class LoginCookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: Any) -> Player | None:
        if "Authorization" in request.headers or not isinstance(request.user, Player):
            return None
        if check_csrf(request):
            raise Refusal(
                "forbidden", _("The login cookie works only from this site's own pages, with X-CSRFToken.")
            )
        return _admit(request.user)


def _admit(player: Player | None) -> Player | None:
    if player and player.language:
        translation.activate(player.language)  # The middleware knows only the player behind a cookie.
    if player and player.is_barred:
        raise Refusal("banned", _("You cannot play here now. Open the site to see why."))
    return player


# Ninja's own CSRF check comes first, and would answer 403 to a caller who has no cookie at all.
TOKEN_OR_COOKIE = [BearerToken(), LoginCookie(csrf=False)]
