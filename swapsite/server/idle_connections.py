"""Bounds the connections that one address holds open without a whole request."""

from typing import Any

from django.conf import settings

from games.lib import site_address

MOST_FROM_AN_ADDRESS = 512


class IdleConnections:
    """The oldest is dropped, so that one client cannot shut out a class that shares its address."""

    def __init__(self) -> None:
        # Behind a proxy, everyone's connection has the proxy's address.
        self._is_limited = settings.RATE_LIMITS and not settings.TRUSTED_PROXIES
        self._transports: dict[str, dict[Any, None]] = {}

    def add(self, address: str, transport: Any) -> None:
        if self._is_limited and not (site_address.has_tunnel() and address == "127.0.0.1"):
            transports = self._transports.setdefault(address, {})
            transports[transport] = None
            if len(transports) > MOST_FROM_AN_ADDRESS:
                oldest = next(iter(transports))
                del transports[oldest]
                oldest.abortConnection()

    def discard(self, address: str, transport: Any) -> None:
        if transports := self._transports.get(address):
            transports.pop(transport, None)
            if not transports:
                del self._transports[address]
