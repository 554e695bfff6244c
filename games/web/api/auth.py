"""A bearer token, or else the login cookie with Django's CSRF header."""

from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from games.accounts.models import Player
from games.refusal import Refusal
from games.web import callers, guard


class Call(ASGIRequest):
    """A request that has passed authentication."""

    auth: Player


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return guard.let_in(callers.bearer(request.headers["Authorization"]))


class LoginCookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: Any) -> Player | None:
        if "Authorization" in request.headers or not isinstance(request.user, Player):
            return None
        if check_csrf(request):
            raise Refusal(
                "forbidden", _("The login cookie works only from this site's own pages, with X-CSRFToken.")
            )
        return guard.let_in(request.user)


# Ninja's own CSRF check comes first, and would answer 403 to a caller who has no cookie at all.
EITHER = [BearerToken(), LoginCookie(csrf=False)]
