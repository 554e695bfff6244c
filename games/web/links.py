"""Addresses to hand to other people."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from games.lib import site_address


def absolute(request: HttpRequest, path: str) -> str:
    # "localhost" would send a friend to their own device.
    is_local = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
    if site_address.public() or (is_local and site_address.is_open_to_wifi()):
        return site_address.current() + path
    return request.build_absolute_uri(path)


def invite(request: HttpRequest, code: str) -> str:
    return absolute(request, reverse("join", args=[code]))


def for_pupils(request: HttpRequest, code: str | None = None) -> str:
    """Where a class types its code, or with a code, the link that saves them that."""
    path = reverse("join", args=[code]) if code else "/join/"
    return settings.PUPILS_ORIGIN + path if settings.PUPILS_ORIGIN else absolute(request, path)
