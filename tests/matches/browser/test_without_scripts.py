import asyncio

import pytest
from playwright.async_api import expect

from games.matches.runtime.presence import LINGER_SECONDS
from tests.support.browser import open_table

HANDS = ["red red red-switch blue", "red red red-switch green"]


@pytest.fixture
async def page(slow_page):
    return await slow_page(java_script_enabled=False)


@pytest.fixture
def host_a_match(page, anyone, rigging):
    async def host(**choices):
        match, invite = await open_table(page, seats=2, **choices)
        friend = await anyone.guest()
        await friend.post("/join", {"code": invite.split("/")[-2]})
        await rigging.deal(match, "red", HANDS)
        await expect(page.get_by_role("heading", name="Your turn!")).to_be_visible()
        return match, friend

    return host


async def test_a_thinking_player_has_a_clock_and_stays_present(page, host_a_match):
    match, friend = await host_a_match(turn_seconds=60)
    clock = page.frame_locator("iframe").locator("body")
    await expect(clock).to_contain_text("seconds left")
    at_first = await clock.inner_text()

    await asyncio.sleep(LINGER_SECONDS + 2)

    await expect(clock).not_to_have_text(at_first)
    await expect(clock).to_contain_text("seconds left")
    assert 0 in (await friend.view(match))["present"]


async def test_the_host_moves_the_table_past_an_absent_player(page, host_a_match):
    await host_a_match(turn_seconds=0)
    await page.get_by_role("button", name="Play Red", exact=True).tap()

    await page.get_by_role("button", name="Let a bot play").tap()

    await expect(page.locator(".plain .log li")).to_have_count(2)


async def test_the_question_about_leaving_stays_open(page, host_a_match):
    await host_a_match()
    await page.get_by_role("button", name="Play Red", exact=True).tap()
    await page.get_by_role("link", name="Leave the match").tap()

    await asyncio.sleep(3)  # Longer than the table waits between refreshes.

    await page.get_by_role("button", name="Yes, leave").tap()
    await expect(page.get_by_text("Quick match")).to_be_visible()


async def test_the_hosts_choices_stay_open(page):
    await open_table(page, seats=2)
    await page.get_by_role("link", name="Change the table").tap()

    await asyncio.sleep(6)  # Longer than the waiting room waits between refreshes.

    await page.get_by_role("button", name="6", exact=True).tap()
    await expect(page.get_by_text("Free seat")).to_have_count(5)


async def test_a_browser_whose_scripts_were_switched_off_since_still_gets_a_table(page, host_a_match):
    await page.context.add_cookies([{"name": "zone", "value": "UTC", "url": page.proxy.url}])

    await host_a_match()

    await expect(page.get_by_role("button", name="Play Red", exact=True)).to_be_visible()
    assert "zone" not in [cookie["name"] for cookie in await page.context.cookies()]
