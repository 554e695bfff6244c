"""An answer can arrive after someone else has logged in, and must not undo the cookies of that login."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class KeepNewerCookies(MiddlewareMixin):
    """Django deletes a session cookie that it finds dead, and sends the CSRF cookie back with every form."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
        sent = {name: cookie.value for name, cookie in response.cookies.items()}
        if sent.get(session) == "" and not hasattr(request, "has_logged_out"):
            del response.cookies[session]
        if csrf in sent and sent[csrf] == request.COOKIES.get(csrf):
            del response.cookies[csrf]
        return response


@receiver(user_logged_out)
def _note_logout(request: Any, user: object, **details: Any) -> None:
    if user is not None:
        request.has_logged_out = True
