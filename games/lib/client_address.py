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
    """A proxy or a tunnel makes its visitors look local, so any sign of one that hides them counts."""
    host, known = request.get_host(), _known_proxies(request)
    is_proxied = request.is_secure() or any(name in request.headers for name in _PROXY_HEADERS)
    has_unknown_proxy = len(_forwarded_for(request)) > known or (is_proxied and not known)
    is_by_the_public_name = is_proxied and site_address.is_public(host)
    # A tunnel that adds no header still brings a name from outside to this computer's own address.
    is_tunnelled = of(request) in _THIS_COMPUTER and not network.is_on_a_home_network(
        split_domain_port(host)[0]
    )
    return (
        has_unknown_proxy
        or is_by_the_public_name
        or is_tunnelled
        or not network.is_on_a_home_network(of(request))
    )


def _known_proxies(request: HttpRequest) -> int:
    try:
        is_direct = settings.PROXY_IS_LOCAL and address_key(_peer(request)) not in _THIS_COMPUTER
    except ValueError:
        return 0
    return 0 if is_direct else settings.TRUSTED_PROXIES


def _forwarded_for(request: HttpRequest) -> list[str]:
    return [each.strip() for each in request.headers.get("X-Forwarded-For", "").split(",") if each.strip()]


def _peer(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
