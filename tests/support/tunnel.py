"""Caddy in the place of a tunnel, or of a school's HTTPS, and browsers on both sides of it."""

import ssl
import subprocess
from contextlib import contextmanager, suppress
from socket import AF_INET

import aiohttp
from aiohttp.resolver import ThreadedResolver

from tests.support.client import eventually
from tests.support.fleet import program, wait_for_port
from tests.support.forms import Visitor

TUNNEL = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    skip_install_trust
    storage file_system "{home}"
}}
https://swap.example.org:{port}, https://other.example.org:{port} {{
    tls internal
    reverse_proxy 127.0.0.1:{site}
}}
"""


class EveryNameIsHere(ThreadedResolver):
    async def resolve(self, host, port=0, family=AF_INET):
        return await super().resolve("127.0.0.1", port, AF_INET)


@contextmanager
def in_front_of(server, home, port):
    (home / "Caddyfile").write_text(TUNNEL.format(home=home, port=port, site=server.port))
    command = [program("caddy", "caddy", "2"), "run", "--config", home / "Caddyfile"]
    with subprocess.Popen(command, env={"HOME": str(home)}, stderr=subprocess.DEVNULL) as caddy:
        try:
            wait_for_port(port, caddy)
            server.public = f"https://swap.example.org:{port}"
            server.certificate = home / "pki/authorities/local/root.crt"
            yield
        finally:
            caddy.kill()


async def browser_at(site, url):
    """On plain HTTP it comes from another address, as a tablet on the Wi-Fi does."""
    connector = aiohttp.TCPConnector(
        ssl=ssl.create_default_context(cafile=site.certificate),
        resolver=EveryNameIsHere(),
        local_addr=("127.0.0.1" if url.startswith("https") else "127.0.0.2", 0),
    )
    visitor = Visitor(url, connector, Origin=url)

    async def has_its_certificate():
        with suppress(aiohttp.ClientError):
            return await visitor.open("/healthz")

    await eventually(has_its_certificate)
    return visitor
