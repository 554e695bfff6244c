"""Where the server listens, and where people should point their browsers."""

import errno
import ipaddress
import socket
from typing import NamedTuple

import ifaddr

from swapsite.errors import OperatorError

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


class Address(NamedTuple):
    host: str
    port: int

    @property
    def is_this_computer_only(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def url(self) -> str:
        """For a server on every interface, this is the address on the home network."""
        host = (_home_network_address() or "127.0.0.1") if self.host in ("0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def bind(self) -> socket.socket:
        """Claims the port without listening yet: an open port means that the site is ready."""
        try:
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            listener = socket.socket(family)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(self)
        except (OSError, UnicodeError, TypeError) as error:
            raise self.refused(error) from None
        return listener

    def refused(self, error: Exception) -> OperatorError:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            return OperatorError(f"port {self.port} is already in use. Choose another with --port.")
        reason = getattr(error, "strerror", None) or error
        return OperatorError(
            f"cannot listen on {self.host}, port {self.port}: {reason}. Check --host and --port."
        )


DEFAULT = Address("127.0.0.1", 8000)


def _home_network_address() -> str | None:
    addresses = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
    ]
    usable = [address for address in addresses if not address.is_loopback and not address.is_link_local]
    usable.sort(key=lambda address: (not str(address).startswith("192.168."), not address.is_private))
    return str(usable[0]) if usable else None
