"""This computer's place on its network."""

import ipaddress
import platform
import subprocess
from functools import cache

import ifaddr

_VIRTUAL_ADAPTERS = ("lo", "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def is_on_a_home_network(host: str) -> bool:
    """Whether the internet cannot reach this address or name."""
    try:
        return not ipaddress.ip_network(host.strip("[]")).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa"))


def own_addresses() -> list[str]:
    """As they are now, since a router may change them at any time. The Wi-Fi's likeliest is first."""
    addresses = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
    ]
    usable = [address for address in addresses if not address.is_loopback and not address.is_link_local]
    usable.sort(key=lambda address: (not str(address).startswith("192.168."), not address.is_private))
    return [] if is_hidden_by_wsl() else list(map(str, usable))


def home_addresses() -> list[str]:
    """Without any that the internet could reach."""
    return [each for each in own_addresses() if ipaddress.ip_address(each).is_private]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def is_wsl() -> bool:
    return "microsoft-standard" in platform.release()


@cache
def is_hidden_by_wsl() -> bool:
    """WSL 2 has a network of its own, which no tablet can reach, unless it mirrors that of Windows."""
    if not is_wsl():
        return False
    try:
        mode = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, text=True, check=False)
    except OSError:  # Versions without it cannot mirror.
        return True
    return mode.stdout.strip() not in ("mirrored", "bridged")
