"""An answer can arrive after someone else has logged in, and must not undo the cookies of that login."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from games.web.middleware import GetResponse


def keep_newer_cookies(get_response: GetResponse) -> GetResponse:
    """Django deletes a session cookie that it finds dead, and sends the CSRF cookie back with every form."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
        sent = {name: cookie.value for name, cookie in response.cookies.items()}
        if sent.get(session) == "" and not hasattr(request, "has_stepped_aside"):
            del response.cookies[session]
        if csrf in sent and sent[csrf] == request.COOKIES.get(csrf):
            del response.cookies[csrf]
        return response

    return middleware
