"""Gives a browser the cookie that names its players, once it has any."""

from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponseBase

from games.accounts import devices, sessions
from games.accounts.models import Player
from games.web.middleware import GetResponse


def remember_device(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if isinstance(request.user, Player):
            request.user.device = devices.id_of(request)
            if sessions.DEVICE_KEY not in request.session:  # A login from before devices had ids.
                request.session[sessions.DEVICE_KEY] = request.user.device
                with suppress(UpdateError):  # They have just logged out in another tab.
                    request.session.save()
        response = get_response(request)
        device = request.session.get(sessions.DEVICE_KEY)
        if device and (request.session.modified or request.COOKIES.get(devices.COOKIE) != device):
            response.set_cookie(
                devices.COOKIE,
                device,
                max_age=settings.SESSION_COOKIE_AGE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
