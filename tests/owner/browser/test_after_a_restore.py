"""What pages that were left open, and the owner's page, show once an older backup is restored."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import at_the_table, at_version, card
from tests.support.server import Server

HANDS = ["red red red blue", "red red red green"]


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("restored"), DATABASE_URL=new_database("restored")) as server:
        yield server


async def test_open_tables_go_back_with_the_site(
    server, new_page, seat_with, visitor, administrator, tmp_path
):
    page = await new_page()
    match, [first] = await seat_with(page, "red", HANDS, turn_seconds=None)
    await asyncio.to_thread(server.command, "backup", tmp_path / "site.zip")
    await first.act(match, 0, {"type": "play", "card": "red"})
    await card(page, "red").click()
    await at_version(page, 2)
    later = await page.context.new_page()
    await later.goto("/?back")
    await later.locator("#quick summary").click()
    await later.get_by_role("button", name="Easy").click()
    await at_the_table(later)

    server.stop()
    assert server.command("restore", tmp_path / "site.zip", "--overwrite").returncode == 0
    server.start()

    await expect(page.locator("#table")).to_have_attribute("data-version", "0", timeout=45_000)
    await expect(later.locator("#table")).to_have_count(0, timeout=45_000)
    await visitor.log_in(administrator)
    assert "Before a restore" in (await visitor.open("/owner/")).text
