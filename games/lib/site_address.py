"""The addresses that this site goes by. `--host` and SWAPSITE_URL win over what the owner has chosen."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.lib import network


@dataclass
class OwnersChoices:
    """A copy of what is stored, since sockets and middleware ask where they cannot wait for a query."""

    wifi_open: bool = False
    tunnel_address: str = ""
    first_arrival: str = ""  # "name" or "number", once another device has come by the Wi-Fi.
    has_arrived: bool = False  # Whether one has since the Wi-Fi was last let in.
    closed_address: str = ""  # A tunnel's, which may still be running.


chosen = OwnersChoices()


def current() -> str:
    """The one to hand out, with no slash at its end."""
    return public() or direct()


def public() -> str:
    """That of a proxy or a tunnel, if there is one."""
    return settings.PUBLIC_ORIGIN or chosen.tunnel_address


def has_https() -> bool:
    return public().startswith("https:")


def has_tunnel() -> bool:
    """Whether a proxy on this computer brings some visitors, while others may come straight to the site."""
    return settings.PROXY_IS_LOCAL or bool(chosen.tunnel_address and not settings.PUBLIC_ORIGIN)


def direct() -> str:
    """Past any proxy. A login belongs to its address, so this keeps to the one that devices began with."""
    return (by_name() if chosen.first_arrival == "name" else None) or by_number() or on_this_computer()


def on_this_computer() -> str:
    return f"http://127.0.0.1:{port()}" if _host() in ("0.0.0.0", "::") else settings.LISTENS_AT


def by_number() -> str | None:
    addresses = wifi_addresses()
    return f"http://{addresses[0]}:{port()}" if addresses else None


def by_name() -> str | None:
    return f"http://{local_name()}:{port()}" if announced_addresses() else None


def local_name() -> str:
    """Two sites on one network must not share a name, or one would be sent the other's logins."""
    number = int(salted_hmac("local-name", "", algorithm="sha256").hexdigest(), 16)
    return f"swap-{number % 10_000:04}.local"


def has_wifi_switch() -> bool:
    return not (settings.HOST_IS_GIVEN or _is_only_for_a_proxy())


def is_open_to_wifi() -> bool:
    return chosen.wifi_open if has_wifi_switch() else not network.is_loopback(_host())


def is_this_computer_only() -> bool:
    return not (is_open_to_wifi() or public())


def wifi_addresses() -> list[str]:
    """Those of this computer at which other devices can find the site."""
    if not is_open_to_wifi():
        return []
    if has_wifi_switch():
        return network.home_addresses()
    return [each for each in network.own_addresses() if _host() in ("0.0.0.0", "::", each)]


def announced_addresses() -> list[str]:
    if _is_only_for_a_proxy():
        return []
    return [each for each in wifi_addresses() if network.is_on_a_home_network(each)]


def port() -> int:
    return urlsplit(settings.LISTENS_AT).port or 80


def is_public(host: str) -> bool:
    """`host` is a Host header."""
    return split_domain_port(host)[0].strip("[]") == urlsplit(public()).hostname


def is_allowed(host: str) -> bool:
    """A home network's addresses always are, since its router may give the computer any of them."""
    name = split_domain_port(host)[0]
    is_closed = name == urlsplit(chosen.closed_address).hostname
    takes_any_name = not (public() or network.is_loopback(_host()) or is_closed)
    return bool(name) and (takes_any_name or is_public(host) or network.is_on_a_home_network(name))


def is_own_origin(request: HttpRequest) -> bool:
    """Also true if the request names no origin."""
    return request.headers.get("Origin") in (None, public(), f"{request.scheme}://{request.get_host()}")


def mismatch_message() -> str:
    """It does not repeat the address, which another site may have chosen."""
    return _(
        "This site does not know the address that you came from. If it is the right one, the adult who runs "
        "the site must enter it on the owner's page, or set SWAPSITE_URL to it."
    )


def _is_only_for_a_proxy() -> bool:
    return bool(settings.PUBLIC_ORIGIN) and not settings.PROXY_IS_LOCAL


def _host() -> str:
    return urlsplit(settings.LISTENS_AT).hostname or ""
