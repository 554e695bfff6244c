"""Refuses a host name that is not the site's, and keeps plain HTTP working at home beside an HTTPS tunnel."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from games.accounts import viewers
from games.lib import client_address, site_address
from games.web import errors
from games.web.middleware import GetResponse

# These ask for a password, or their address is itself an adult's secret.
_NEEDS_HTTPS = ("/accounts/", "/admin/", "/groups/", "/move/", "/owner/", "/setup/", "/substitute/")
_LOGGING_OUT, _UNLOCKING = "/accounts/logout/", re.compile(r"/who/\d+/")


def check_address(get_response: GetResponse) -> GetResponse:
    """It does the job of ALLOWED_HOSTS, which cannot say "any address of a home network"."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.get_host()
        if not site_address.is_allowed(host):
            return errors.unknown_address(request)
        request.META["PROXY_SCHEME"] = "https" if client_address.is_https(request) else "http"
        response = get_response(request)
        is_https = site_address.has_https() and (request.is_secure() or site_address.is_public(host))
        for cookie in response.cookies.values():
            cookie["secure"] = is_https  # On plain HTTP, a browser would drop a secure one.
        if not is_https:
            response.headers.pop("Cross-Origin-Opener-Policy")  # Browsers complain of it there.
        return response

    return middleware


def keep_adults_on_https(get_response: GetResponse) -> GetResponse:
    """Where pupils have a plain HTTP address of their own, no password or backup may travel by it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.PUPILS_ORIGIN and not request.is_secure():
            viewer = viewers.current(request)
            is_secret = request.path.startswith(_NEEDS_HTTPS) or _UNLOCKING.match(request.path)
            if (is_secret or (viewer and viewer.player.has_own_account)) and request.path != _LOGGING_OUT:
                return HttpResponseRedirect(settings.PUBLIC_ORIGIN + request.get_full_path())
        return get_response(request)

    return middleware
