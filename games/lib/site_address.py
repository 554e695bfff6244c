"""The addresses that this site goes by."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from games.lib import network


def current() -> str:
    """The one to hand out, with no slash at its end."""
    return settings.PUBLIC_ORIGIN or direct()


def direct() -> str:
    """Past any proxy. For a server on every interface, this is its address on the home network."""
    url = urlsplit(settings.LISTENS_AT)
    if url.hostname not in ("0.0.0.0", "::"):
        return settings.LISTENS_AT
    return f"http://{network.home_network_address() or '127.0.0.1'}:{url.port}"


def is_public(host: str) -> bool:
    """`host` is a Host header."""
    return split_domain_port(host)[0].strip("[]") == urlsplit(settings.PUBLIC_ORIGIN).hostname


def is_allowed(host: str) -> bool:
    """A home network's addresses always are, since its router may give the computer any of them."""
    name = split_domain_port(host)[0]
    takes_any_name = not (settings.PUBLIC_ORIGIN or settings.WIFI_COMMAND)
    return bool(name) and (takes_any_name or is_public(host) or network.is_on_a_home_network(name))


def is_own_origin(request: HttpRequest) -> bool:
    """Also true if the request names no origin."""
    return request.headers.get("Origin") in (
        None,
        settings.PUBLIC_ORIGIN,
        f"{request.scheme}://{request.get_host()}",
    )


def mismatch_message() -> str:
    """It does not repeat the address, which another site may have chosen."""
    return _(
        "This site does not know the address that you came from. If it is the right one, the adult who runs "
        "the site must set SWAPSITE_URL to it, and start the site again."
    )
