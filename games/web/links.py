"""Addresses to hand to other people."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from games.lib import site_address


def absolute(request: HttpRequest, path: str) -> str:
    # "localhost" would send a friend to their own device.
    is_local = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
    if settings.PUBLIC_ORIGIN or (is_local and not settings.WIFI_COMMAND):
        return site_address.current() + path
    return request.build_absolute_uri(path)


def invite(request: HttpRequest, code: str) -> str:
    return absolute(request, reverse("join", args=[code]))
