"""A tunnel whose address is typed on the owner's page, and a school's HTTPS, each with Caddy in front."""

import re
import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests.support import tunnel
from tests.support.forms import PASSWORD, Visitor
from tests.support.server import Server, free_port

pytestmark = pytest.mark.slow


async def set_up(owner, site, **fields):
    return await owner.submit(
        re.search(r"/setup/\S+", site.output)[0], username="Mum", password1=PASSWORD, **fields
    )


async def add_second_factor(owner):
    page = await owner.open("/accounts/2fa/totp/activate/")
    secret = re.search(r'id="secret"[^>]*>([A-Z2-7]+)', page.text)[1]
    await owner.submit(page.path, code=format_hotp_value(hotp_value(secret, int(time.time()) // 30)))


async def test_a_grandmother_is_invited_with_no_variable_and_no_restart(new_database, tmp_path):
    with (
        Server(tmp_path / "site", DATABASE_URL=new_database("far_away")) as site,
        tunnel.in_front_of(site, tmp_path, free_port()),
    ):
        async with Visitor(site.url) as mum, await tunnel.browser_at(site, site.public) as grandma:
            await set_up(mum, site, audience="public")
            family = (await mum.submit("/groups/", name="The Otters", is_family="on")).path

            early = await mum.submit("/owner/far-away/", address=site.public)
            assert "second factor first" in early.text
            assert (await grandma.open("/")).status == 400

            await add_second_factor(mum)
            for address, cause in [
                ("http://swap.example.org", "must start with https"),
                ("https://192.168.1.4", "only at home"),
                (f"{site.public}/owner/", "only the first part"),
            ]:
                assert cause in (await mum.submit("/owner/far-away/", address=address)).text
            await mum.submit("/owner/far-away/", address=f" {site.public.upper()}/ ")

            assert (await grandma.submit("/", name="Stranger")).status == 403
            link = re.search(rf'value="{site.public}(/family/[^"]+)"', (await mum.open(family)).text)[1]
            await grandma.submit(link, name="Grandma")
            await mum.send((await mum.open(family)).press("Let in"))
            room = (await grandma.submit(link)).path
            assert {bool(cookie["secure"]) for cookie in grandma.http.cookie_jar} == {True}
            async with grandma.http.ws_connect(f"/ws/v1{room.rstrip('/')}") as socket:
                assert (await socket.receive_json())["view"]["status"] == "waiting"

            site.stop()
            site.start()
            assert (await grandma.open(room)).status == 200
            async with await tunnel.browser_at(site, site.public) as thief:
                site.command(
                    "shell",
                    "-c",
                    "from allauth.mfa.models import Authenticator as A; A.objects.all().delete()",
                )
                await thief.log_in("Mum")
                assert "second factor at home" in (await thief.open("/owner/")).text
            await mum.submit("/accounts/reauthenticate/", password=PASSWORD)
            await add_second_factor(mum)
            await mum.submit("/owner/far-away/close/")
            assert (await grandma.open(room)).status == 400


async def test_at_a_school_adults_keep_to_https_and_pupils_come_in_by_code(new_database, tmp_path):
    port, site = free_port(), Server(tmp_path / "site", DATABASE_URL=new_database("school_https"))
    pupils = f"http://swap.lan:{site.port}"
    site.variables.update(
        SWAPSITE_URL=f"https://swap.example.org:{port}", SWAPSITE_PROXIES="local", SWAPSITE_PUPILS_URL=pupils
    )
    with site, tunnel.in_front_of(site, tmp_path, port):
        async with (
            await tunnel.browser_at(site, site.public) as teacher,
            await tunnel.browser_at(site, pupils) as tablet,
        ):
            await set_up(teacher, site, audience="school")
            board = await teacher.submit("/groups/", name="3B", pasted="Ana\nBen", starts_a_lesson="")
            assert f"Go to {pupils}/join/" in board.text

            for path in ("/accounts/login/", "/accounts/recover/", "/owner/", "/admin/", "/who/1/"):
                answer = await tablet.open(path, allow_redirects=False)
                assert answer.headers["Location"] == site.public + path
            async with Visitor(site.url, Cookie=teacher.cookie_header) as old_login:
                answer = await old_login.open("/me/recovery/", allow_redirects=False)
                assert answer.headers["Location"].startswith(site.public)

            names = await tablet.open(f"/join/{re.search(r'id=.code.>([A-Z0-9]+)', board.text)[1]}/")
            assert "Hello, Ana!" in (await tablet.send(names.press("Ana"))).words
            await tablet.submit("/accounts/logout/")
            assert "error" in await tablet.api("/me")
