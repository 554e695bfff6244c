"""The recipe for an HTTPS tunnel to a home computer, with Caddy in the tunnel's place."""

import re
import ssl
import subprocess
from contextlib import suppress
from socket import AF_INET

import aiohttp
import pytest
from aiohttp.resolver import ThreadedResolver

from tests.support.client import eventually, new_name
from tests.support.fleet import program, wait_for_port
from tests.support.forms import Visitor
from tests.support.inboxes import Mailbox
from tests.support.server import Server, free_port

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


@pytest.fixture(scope="module")
def site(new_database, tmp_path_factory):
    home, port = tmp_path_factory.mktemp("tunnel"), free_port()
    with Mailbox() as mailbox:
        variables = {
            "SWAPSITE_URL": f"https://swap.example.org:{port}/",
            "SWAPSITE_PROXIES": "local",
            "SWAPSITE_EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}",
        }
        with Server(home / "site", DATABASE_URL=new_database("tunnel"), **variables) as server:
            (home / "Caddyfile").write_text(TUNNEL.format(home=home, port=port, site=server.port))
            command = [program("caddy", "caddy", "2"), "run", "--config", home / "Caddyfile"]
            with subprocess.Popen(command, env={"HOME": str(home)}, stderr=subprocess.DEVNULL) as caddy:
                try:
                    wait_for_port(port, caddy)
                    server.public, server.mailbox = variables["SWAPSITE_URL"].rstrip("/"), mailbox
                    server.certificate = home / "pki/authorities/local/root.crt"
                    yield server
                finally:
                    caddy.kill()


@pytest.fixture
async def browser_at(site):
    made = []

    async def open_one(url):
        """On plain HTTP it comes from another address, as a tablet on the Wi-Fi does."""
        connector = aiohttp.TCPConnector(
            ssl=ssl.create_default_context(cafile=site.certificate),
            resolver=EveryNameIsHere(),
            local_addr=("127.0.0.1" if url.startswith("https") else "127.0.0.2", 0),
        )
        made.append(visitor := Visitor(url, connector, Origin=url))

        async def has_its_certificate():
            with suppress(aiohttp.ClientError):
                return await visitor.open("/healthz")

        await eventually(has_its_certificate)
        return visitor

    yield open_one
    for each in made:
        await each.http.close()


async def test_one_match_is_played_from_far_away_and_from_the_wifi(site, browser_at):
    grandma, child = await browser_at(site.public), await browser_at(f"http://kitchen.local:{site.port}")
    await child.play_now()
    table = await child.api("/matches", {"seats": 2})
    assert (await grandma.submit("/", name=new_name())).status == 403
    await grandma.submit(f"/join/{table['code']}/", name=new_name())
    assert table["url"].startswith(site.public)
    for visitor, is_secure in ((grandma, True), (child, False)):
        assert {bool(cookie["secure"]) for cookie in visitor.http.cookie_jar} == {is_secure}
        async with visitor.http.ws_connect(f"/ws/v1/matches/{table['id']}") as socket:
            assert len((await socket.receive_json())["view"]["seats"]) == 2


async def test_a_family_signs_up_at_home_and_its_mail_links_to_the_public_address(site, browser_at):
    owner, stranger = await browser_at(f"http://kitchen.local:{site.port}"), await browser_at(site.public)
    link = re.search(r"/setup/\S+", site.output)[0]
    await owner.submit(link, username="Mum", password1="purple otter sings", site_name="Ours")

    at_home = await (await browser_at(owner.url)).sign_up(email="dad@example.org")

    assert (at_home.status, (await stranger.sign_up(new_name())).status) == (200, 403)

    async def mail():
        return site.mailbox.to("dad@example.org")

    assert f"{site.public}/accounts/confirm-email/" in (await eventually(mail))[0].get_content()


async def test_a_tablet_on_the_wifi_is_not_believed_about_its_address(site, browser_at):
    tablet = await browser_at(f"http://kitchen.local:{site.port}")

    page = await tablet.open("/accounts/signup/", headers={"X-Forwarded-For": "192.168.1.7"})

    assert page.status == 403  # It counts as a proxy that the site was not told of.


async def test_every_mismatch_of_addresses_says_what_to_set(site, browser_at):
    other = site.public.replace("swap.", "other.")
    misnamed, rewritten = await browser_at(other), await browser_at(site.url)
    await rewritten.play_now()
    rewritten.http.headers["Origin"] = other  # As from a tunnel that rewrites the Host header.

    answers = [
        (await misnamed.open("/")).text,
        str(await misnamed.api("/me")),
        (await rewritten.submit("/")).text,
        str(await rewritten.api("/matches", {})),
    ]
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await rewritten.http.ws_connect("/ws/updates")

    assert ["set SWAPSITE_URL" in each for each in (*answers, site.output)] == [True] * 5
