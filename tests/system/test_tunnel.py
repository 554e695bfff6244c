"""The recipe for an HTTPS tunnel to a home computer, with Caddy in the tunnel's place."""

import re
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import pytest

from games.notices import email
from games.notices.message import Message
from tests.support import tunnel
from tests.support.client import eventually, new_name
from tests.support.inboxes import Mailbox
from tests.support.server import Server, free_port


@pytest.fixture(scope="module")
def site(new_database, tmp_path_factory):
    home, port = tmp_path_factory.mktemp("tunnel"), free_port()
    with Mailbox() as mailbox:
        variables = {
            "SWAPSITE_URL": f"https://swap.example.org:{port}/",
            "SWAPSITE_PROXIES": "local",
            "SWAPSITE_EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}",
        }
        with (
            Server(home / "site", DATABASE_URL=new_database("tunnel"), **variables) as server,
            tunnel.in_front_of(server, home, port),
        ):
            server.mailbox = mailbox
            yield server


@pytest.fixture
async def browser_at(site):
    async with AsyncExitStack() as stack:

        async def open_one(url):
            return await stack.enter_async_context(await tunnel.browser_at(site, url))

        yield open_one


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


def test_only_a_site_with_https_offers_one_click_unsubscribing(settings, mailoutbox, monkeypatch):
    monkeypatch.setattr(email, "confirmed_address", lambda player: "dad@example.org")
    settings.CAN_SEND_MAIL = True
    for settings.PUBLIC_ORIGIN in ("https://swap.example.org", "http://swap.lan"):
        email.send(SimpleNamespace(player=None, player_id=1), Message("Your turn", "", "/"))

    assert ["List-Unsubscribe-Post" in each.extra_headers for each in mailoutbox] == [True, False]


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
