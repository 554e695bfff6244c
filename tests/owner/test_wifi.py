"""The Wi-Fi's switch. The server's Wi-Fi is 127.0.0.2, and the tablet's is 127.0.0.9."""

import os
import pty
import re
import subprocess
import sys
import time
from contextlib import suppress

import aiohttp
import pytest
from zeroconf import AddressResolverIPv4
from zeroconf.asyncio import AsyncZeroconf

from tests.support.client import eventually
from tests.support.forms import PASSWORD, Visitor
from tests.support.server import SWAPSITE, Server, environment, free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def site(new_database, tmp_path):
    (wifi := tmp_path / "wifi").write_text("127.0.0.2")
    command = sys.executable, "-m", "tests.support.pretend_wifi", "serve"
    variables = {"DATABASE_URL": new_database(f"wifi_{free_port()}"), "PRETEND_WIFI": str(wifi)}
    with Server(tmp_path / "site", command=command, **variables) as server:
        server.wifi = wifi
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
async def owner(site):
    async with Visitor(site.url) as visitor:
        yield visitor


def set_up(owner, site, **fields):
    return owner.submit(
        re.search(r"/setup/\S+", site.output)[0], username="Mum", password1=PASSWORD, **fields
    )


def tablet(site, address="127.0.0.2", **headers):
    url = f"http://{address}:{site.port}"
    return Visitor(url, aiohttp.TCPConnector(local_addr=("127.0.0.9", 0)), Origin=url, **headers)


async def reaches(site, address="127.0.0.2", **headers):
    with suppress(aiohttp.ClientError):
        async with tablet(site, address, **headers) as visitor:
            return (await visitor.open("/")).status == 200
    return False


async def address_of(name):
    """Asked by multicast DNS, on this computer alone."""
    async with AsyncZeroconf(interfaces=["127.0.0.9"]) as asker:
        resolver = AddressResolverIPv4(f"{name}.")
        await resolver.async_request(asker.zeroconf, 3000)
        return resolver.parsed_addresses()


async def test_the_switch_takes_effect_at_once_and_is_remembered(site, owner):
    await set_up(owner, site)
    assert not await reaches(site)

    page = await owner.send((await owner.open("/owner/")).press("Let phones and tablets"))
    assert f"http://127.0.0.2:{site.port}/" in page.text
    assert "No other device has arrived" in page.text
    await eventually(lambda: reaches(site))
    assert "Another device has arrived" in (await owner.open("/owner/")).text

    site.stop()
    site.start()
    async with tablet(site) as child:
        match = await child.play_now()
        async with child.http.ws_connect(f"/ws/v1/matches/{match}") as socket:
            await owner.send((await owner.open("/owner/")).press("Shut out"))
            async for _message in socket:  # It ends when the server hangs up.
                pass
    assert not await reaches(site)


async def test_the_name_outlasts_the_routers_number(site, owner):
    await set_up(owner, site, wifi="on")
    name = re.search(r"swap-\d{4}\.local", (await owner.open("/owner/")).text)[0]
    await eventually(lambda: reaches(site, Host=f"{name}:{site.port}"))
    assert await address_of(name) == ["127.0.0.2"]

    site.wifi.write_text("127.0.0.3")

    await eventually(lambda: reaches(site, "127.0.0.3"))
    assert (await reaches(site), await address_of(name)) == (False, ["127.0.0.3"])
    for state in ("off", "on"):
        await owner.submit("/owner/wifi/", wifi=state)
    room = await owner.with_friends()
    assert f"http://{name}:{site.port}/join/" in room.text
    assert f"use http://127.0.0.3:{site.port}" in room.text


def test_a_first_start_at_a_desktop_opens_the_set_up_link(new_database, tmp_path):
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\necho "$1" > {tmp_path}/new; mv {tmp_path}/new {tmp_path}/opened\n'
    )
    browser.chmod(0o700)
    variables = environment(DATABASE_URL=new_database("desktop"), DISPLAY=":99", BROWSER=str(browser))
    variables.pop("SSH_CONNECTION", None)
    terminal, its_other_end = pty.openpty()
    command = [SWAPSITE, "serve", "--port", str(port := free_port()), "--data-dir", tmp_path / "site"]

    with subprocess.Popen(command, env=variables, stdout=its_other_end) as server:
        try:
            give_up_at = time.monotonic() + 120
            while not (tmp_path / "opened").exists() and time.monotonic() < give_up_at:
                time.sleep(0.1)
        finally:
            server.terminate()
    os.close(terminal)
    os.close(its_other_end)

    assert (tmp_path / "opened").read_text().startswith(f"http://127.0.0.1:{port}/setup/")
