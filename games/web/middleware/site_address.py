"""Refuses a host name that is not the site's, and keeps plain HTTP working at home beside an HTTPS tunnel."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from games.lib import site_address
from games.web import errors
from games.web.middleware import GetResponse


def check_address(get_response: GetResponse) -> GetResponse:
    """It does the job of ALLOWED_HOSTS, which cannot say "any address of a home network"."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.get_host()
        if not site_address.is_allowed(host):
            return errors.unknown_address(request)
        response = get_response(request)
        is_https = settings.SESSION_COOKIE_SECURE and (request.is_secure() or site_address.is_public(host))
        for cookie in response.cookies.values():
            cookie["secure"] = is_https  # On plain HTTP, a browser would drop a secure one.
        if not is_https:
            response.headers.pop("Cross-Origin-Opener-Policy")  # Browsers complain of it there.
        return response

    return middleware
