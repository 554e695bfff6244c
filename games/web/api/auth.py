"""A bearer token, or else the login cookie with Django's CSRF header."""

from collections.abc import Awaitable
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from games.accounts import tokens
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.web import ban_enforcement
from games.web.connections import scopes


class Call(ASGIRequest):
    """A request that has passed authentication."""

    auth: Player


class BearerToken(HttpBearer):
    def __init__(self, *, on_the_loop: bool) -> None:
        super().__init__()
        self.is_async = on_the_loop

    def authenticate(self, request: HttpRequest, token: str) -> Awaitable[Player | None] | Player | None:
        credentials = scopes.Credentials(request.headers["Authorization"], None)
        return (
            _let_in(credentials) if self.is_async else ban_enforcement.let_in(tokens.owner(credentials.token))
        )


async def _let_in(credentials: scopes.Credentials) -> Player | None:
    return ban_enforcement.let_in(await credentials.player())


class LoginCookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: Any) -> Player | None:
        if "Authorization" in request.headers or not isinstance(request.user, Player):
            return None
        if check_csrf(request):
            raise Refusal(
                "forbidden", _("The login cookie works only from this site's own pages, with X-CSRFToken.")
            )
        return ban_enforcement.let_in(request.user)


# Ninja's own CSRF check comes first, and would answer 403 to a caller who has no cookie at all.
EITHER = [BearerToken(on_the_loop=False), LoginCookie(csrf=False)]
EITHER_ASYNC = [BearerToken(on_the_loop=True), LoginCookie(csrf=False)]  # Spares an async view a thread.
