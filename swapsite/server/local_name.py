"""Answers for the site's `.local` name, by multicast DNS."""

from typing import TYPE_CHECKING

from games.lib import site_address

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf


class Announcer:
    def __init__(self) -> None:
        self._addresses: list[str] = []
        self._responders: list[AsyncZeroconf] = []

    async def announce(self, addresses: list[str]) -> None:
        """In place of those before. Each network is told only this computer's address on that network."""
        if addresses == self._addresses:
            return
        self._addresses = addresses
        while self._responders:
            await self._responders.pop().async_close()
        for address in addresses:
            await self._answer_at(address)

    async def _answer_at(self, address: str) -> None:
        from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf  # A site on one computer never needs it.

        name = site_address.local_name()
        service = AsyncServiceInfo(
            "_http._tcp.local.",
            f"{name.removesuffix('.local')}._http._tcp.local.",
            port=site_address.port(),
            parsed_addresses=[address],
            server=f"{name}.",
        )
        self._responders.append(responder := AsyncZeroconf(interfaces=[address]))
        await responder.async_register_service(service, cooperating_responders=True)
