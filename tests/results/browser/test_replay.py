import random
import re

from playwright.async_api import expect

from tests.support.browser import DESKTOP, at_version, open_table
from tests.support.client import play_by_http


async def test_a_replay_steps_scrubs_plays_and_links_to_a_move_from_any_seat(new_page, anyone):
    match, players = await anyone.table(1, bots=["easy", "easy"], bot_delay_ms=0, visibility="public")
    await play_by_http(match, players, random.Random(1))
    record, page = await players[0].get(f"/matches/{match}/record"), await new_page(DESKTOP)
    await open_table(page)
    await page.goto(f"/matches/{match}/")
    await page.get_by_role("link", name="Look back").click()
    await expect(page.locator(".chart polyline")).to_have_count(3)
    await expect(page.locator("#open-hands .card")).to_have_count(30)

    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        await page.keyboard.press(key)
    await at_version(page, 1)
    await page.get_by_role("slider").fill("7")
    await expect(page).to_have_url(re.compile("move=7"))
    await page.get_by_label("Whose cards to show").select_option("1")
    await expect(page.locator("#hand .stack").first).to_be_visible()
    await at_version(page, 7)
    await page.get_by_role("slider").fill(str(len(record["moves"]) - 2))
    await page.get_by_role("button", name="Speed").click()
    await page.get_by_role("button", name="Play the replay").click()

    await expect(page.locator(".seat.winner")).to_have_attribute("data-seat", str(record["winner"]))
