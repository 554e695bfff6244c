"""Listens on the home network while the owner's switch is on, and announces the site's name there."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

from games.lib import site_address
from swapsite.errors import OperatorError
from swapsite.server.addresses import Address
from swapsite.server.local_name import Announcer

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 5  # At this computer's addresses, which a router may change.

Listen = Callable[[Address], Any]  # It gives a Twisted port, whose factory can drop its connections.


class Wifi:
    """Each address has a socket of its own, so that the switch never disturbs this computer's."""

    def __init__(self, listen: Listen) -> None:
        self._listen, self._announcer = listen, Announcer()
        self._ports: dict[str, Any] = {}
        self._refused: set[str] = set()
        self._was_open, self._looked_at = False, -math.inf

    async def catch_up(self) -> None:
        is_open, now = site_address.is_open_to_wifi(), time.monotonic()
        if is_open != self._was_open or (is_open and now > self._looked_at + SECONDS_BETWEEN_LOOKS):
            self._was_open, self._looked_at = is_open, now
            self.listen()
            await self._announcer.announce(site_address.announced_addresses())

    def listen(self) -> None:
        wanted = set(site_address.wifi_addresses() if site_address.has_wifi_switch() else ())
        for host in self._ports.keys() - wanted:
            port = self._ports.pop(host)
            port.stopListening()
            port.factory.drop_connections()
        for host in wanted - self._ports.keys():
            try:
                self._ports[host] = self._listen(Address(host, site_address.port()))
            except OperatorError as error:
                if host not in self._refused:
                    logger.warning("Could not open the site to the Wi-Fi: %s", error)
                self._refused.add(host)

    async def close(self) -> None:
        await self._announcer.announce([])
