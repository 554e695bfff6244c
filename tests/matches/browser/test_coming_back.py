"""Nobody is stuck, and nobody misses what happened."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, at_the_table, at_version
from tests.support.client import eventually, new_name

HANDS = ["red red red-switch blue", "red red red-switch green", "red red red-switch purple"]
RED = {"type": "play", "card": "red"}
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


async def recaps(page, *moves):
    await expect(page.get_by_role("heading", name="While you were away")).to_be_visible()
    await expect(page.locator("#log-list li:visible")).to_have_text([re.compile(move) for move in moves])


@pytest.mark.parametrize("link", ["socket", "polling"])
async def test_moves_sent_into_a_dead_line_are_recapped_in_the_next_tab(
    new_page, seat_with, proxy, server, link
):
    proxy.blocks_sockets = link == "polling"
    page = await new_page(base_url=proxy.url)
    match, (first, second) = await seat_with(page, "red", HANDS, pace="async", link=link)
    await first.act(match, 0, RED)
    await at_version(page, 1)

    async def has_said_that_it_was_shown():
        return '"last_seen": 1' in await (await page.request.get(f"{server.url}/matches/{match}/")).text()

    await eventually(has_said_that_it_was_shown)

    proxy.drops = {"up", "down"}
    await second.act(match, 1, RED)
    other_tab = await page.context.new_page()
    await other_tab.goto(f"{server.url}/matches/{match}/")

    await recaps(other_tab, f"{second.name} played Red")


async def test_a_live_table_recaps_when_its_dead_line_comes_back(new_page, seat_with, proxy):
    page = await new_page(base_url=proxy.url)
    match, (first,) = await seat_with(page, "red", HANDS[:2], turn_seconds=None)
    proxy.drops = {"up", "down"}
    await first.act(match, 0, RED)
    await expect(page.locator("#connection")).to_have_text("Reconnecting…")

    proxy.drops = set()
    proxy.cut()

    await recaps(page, f"{first.name} played Red")


@pytest.mark.parametrize("seconds", [1, 60])
async def test_a_live_table_recaps_after_more_than_a_glance_at_another_tab(new_page, seat_with, seconds):
    page = await new_page()
    await page.clock.set_fixed_time(1_800_000_000)
    match, (first,) = await seat_with(page, "red", HANDS[:2], turn_seconds=None)
    await page.evaluate(SET_HIDDEN, True)
    await first.act(match, 0, RED)
    await at_version(page, 1)

    await page.clock.set_fixed_time(1_800_000_000 + seconds)
    await page.evaluate(SET_HIDDEN, False)
    await asyncio.sleep(1)  # For the view that a page asks for on being shown.

    await expect(page.locator("#log")).to_be_visible(visible=seconds == 60)


async def test_a_reload_recaps_nothing_that_was_shown(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", HANDS[:2], pace="async")
    await first.act(match, 0, RED)
    await at_version(page, 1)

    await page.reload()

    await at_the_table(page)
    await expect(page.locator("#log")).to_be_hidden()


@pytest.mark.parametrize("link", ["socket", "polling"])
async def test_reopening_the_table_ends_a_cover_and_recaps_it(new_page, seat_with, rigging, proxy, link):
    proxy.blocks_sockets = link == "polling"
    page = await new_page(base_url=proxy.url)
    match, (first,) = await seat_with(page, "red", HANDS[:2], turn_seconds=None, bot_delay_ms=0, link=link)
    await page.goto("/rules/")
    await asyncio.sleep(0.5)  # For the last word of the page that has gone.
    rigging.sql("UPDATE matches_seat SET covered = true WHERE match_id = %s AND number = 1", match)
    rigging.change(match, "waiting_since = now()")
    async with first.socket(match) as socket:
        await socket.until_view(lambda view: view["seats"][1]["covered"])
        await socket.act(RED)
        await socket.until_view(lambda view: view["version"] == 2)

        await page.goto(f"/matches/{match}/")

        await recaps(page, "A bot helped", f"{first.name} played Red")
    assert not (await first.view(match))["seats"][1]["covered"]


async def test_a_match_that_has_gone_live_again_recaps_too(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", HANDS[:2], pace="async")
    await page.goto("/rules/")
    await first.act(match, 0, RED)
    await first.post(f"/matches/{match}/pace", {"pace": "live"})

    other_tab = await page.context.new_page()
    await other_tab.goto(f"/matches/{match}/")

    await recaps(other_tab, f"{first.name} played Red")


async def test_a_result_waits_on_the_home_page_until_it_has_been_seen(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", ["red", "green"])
    await page.evaluate(SET_HIDDEN, True)
    await first.act(match, 0, RED)
    await asyncio.sleep(3)  # Longer than a table shows its last move.

    home = await page.context.new_page()
    await home.goto("/")
    await home.locator("#ended").get_by_text(f"{first.name} won").tap()
    await home.get_by_role("link", name="Home").tap()

    await expect(home.get_by_text("Quick match")).to_be_visible()
    await expect(home.locator("#ended")).to_have_count(0)
    await page.evaluate(SET_HIDDEN, False)
    await expect(page.get_by_role("button", name="Play again")).to_be_visible()


async def test_with_no_clock_and_the_host_gone_the_other_player_has_a_way_on(new_page, seat_with, rigging):
    page = await new_page()
    match, _ = await seat_with(page, "red", HANDS[:2], pace="async", turn_seconds=None)
    await page.get_by_role("button", name="No notices").tap()
    await expect(page.locator("#nudge")).to_contain_text("hand their seat to a bot in 3 days")
    await page.keyboard.press("Escape")

    rigging.change(match, "waiting_since = now() - interval '3 days'")
    await page.get_by_role("button", name="Let a bot play").tap()

    await expect(page.locator("#prompt")).to_contain_text(re.compile("Your turn|Draw a card"))


async def test_players_and_watchers_are_told_who_left(new_page, seat_with):
    page, watcher = await new_page(), await new_page(DESKTOP)
    match, (_, second) = await seat_with(page, "red", HANDS, visibility="public")
    await watcher.goto(f"/lobby/{match}/")
    await watcher.get_by_label("Your name").fill(new_name())
    await watcher.get_by_role("button", name="Watch").click()
    await at_the_table(watcher)

    await second.post(f"/matches/{match}/leave")

    told = f"{second.name} has left. A bot plays their cards."
    for each in (page, watcher):
        await expect(each.locator("#caption")).to_have_text(told)
    await page.reload()
    await expect(page.locator("#log-list li")).to_have_text([told])


async def test_time_left_runs_down_on_the_page(new_page, seat_with):
    page = await new_page()
    await page.clock.install()
    await seat_with(page, "red", HANDS[:2], pace="async", turn_seconds=3600)
    await expect(page.locator("#prompt")).to_contain_text("60 minutes left")

    await page.clock.fast_forward("20:00")

    await expect(page.locator("#prompt")).to_contain_text("40 minutes left")


async def test_a_result_page_follows_a_rematch_that_is_dealt_without_its_reader(new_page, seat_with):
    page = await new_page()
    match, (first, second) = await seat_with(page, "red", ["red", "green", "blue"])
    await first.act(match, 0, RED)
    await expect(page.get_by_role("button", name="Play again")).to_be_visible()
    for program in (first, second):
        rematch = await program.post(f"/matches/{match}/rematch")
    await expect(page.get_by_role("status")).to_have_text(f"Ready to play again: {first.name}, {second.name}")

    await first.post(f"/matches/{rematch['id']}/start")

    await expect(page.get_by_role("status")).to_have_text("The rematch has started without you.")
    await expect(page.get_by_role("button", name="Play again")).to_have_count(0)
    await expect(page.get_by_role("button", name="With friends")).to_be_visible()
