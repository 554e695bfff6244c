"""Where a request comes from."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from games.lib import network, site_address

_THIS_COMPUTER = ("127.0.0.1", "::/64")  # As `address_key` gives them.
_PROXY_HEADERS = (
    "CF-Connecting-IP", "Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto",
    "X-Real-IP",
)  # fmt: skip


def of(request: HttpRequest) -> str:
    """Forwarding headers are believed only as far as the operator says that there are proxies."""
    hops = [*_forwarded_for(request), _peer(request)]
    try:
        return address_key(hops[max(0, len(hops) - 1 - _known_proxies(request))])
    except ValueError:
        return hops[-1]


def address_key(host: str) -> str:
    """One machine can use any IPv6 address of its /64."""
    client = ipaddress.ip_address(host)
    if isinstance(client, ipaddress.IPv6Address):
        return str(client.ipv4_mapped or ipaddress.ip_network((client, 64), strict=False))
    return str(client)


def is_from_the_internet(request: HttpRequest) -> bool:
    """A proxy, a tunnel or a router can make its visitors look local, so any sign of one counts."""
    host, known = request.get_host(), _known_proxies(request)
    # No browser speaks HTTP/1.0, but nginx does when it is given no other instructions.
    is_old_http = getattr(request, "scope", {}).get("http_version") == "1.0"
    is_proxied = is_old_http or any(name in request.headers for name in _PROXY_HEADERS)
    has_unknown_proxy = not known or len(_forwarded_for(request)) != known
    return (
        (is_proxied and (has_unknown_proxy or site_address.is_public(host)))
        or not network.is_on_a_home_network(split_domain_port(host)[0])
        or not network.is_on_a_home_network(of(request))
    )


def is_another_device_at_home(request: HttpRequest) -> bool:
    """Whether it came straight over the local network, and not from this computer by one of its addresses."""
    is_own = _is_this_computer(request) or _peer(request) in network.own_addresses()
    return not (is_own or is_from_the_internet(request))


def is_https(request: HttpRequest) -> bool:
    """Only a proxy that the site knows of is believed."""
    scheme = request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip()
    return scheme == "https" and _known_proxies(request) > 0


def _known_proxies(request: HttpRequest) -> int:
    return int(_is_this_computer(request)) if site_address.has_tunnel() else settings.TRUSTED_PROXIES


def _is_this_computer(request: HttpRequest) -> bool:
    try:
        return address_key(_peer(request)) in _THIS_COMPUTER
    except ValueError:
        return False


def _forwarded_for(request: HttpRequest) -> list[str]:
    return [each.strip() for each in request.headers.get("X-Forwarded-For", "").split(",") if each.strip()]


def _peer(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
