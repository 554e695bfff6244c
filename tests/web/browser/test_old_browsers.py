"""Today's Chromium, with the script broken or with what the oldest browsers lack taken away."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, at_the_table, card, open_table, quick_match
from tests.support.browser_fixtures import close

HANDS = ["red red-switch blue blue", "red red green green"]
_WITHOUT_NEWER_FEATURES = """
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
    delete Array.prototype.at;
    delete SubmitEvent.prototype.submitter;
    delete window.SubmitEvent;
    CSS.supports = () => false;
"""


@pytest.fixture
async def old_page(chromium, server):
    """Its script has a syntax error, which `new_page` would take for a fault."""
    context = await chromium.new_context(**PHONE, base_url=server.url)
    await context.route(
        "**/js/app*.js", lambda route: route.fulfill(content_type="text/javascript", body="?.")
    )
    yield await context.new_page()
    await close(context)


async def test_a_browser_that_cannot_read_the_script_plays_by_forms_and_outlasts_a_restart(
    old_page, anyone, rigging
):
    match, invite = await open_table(old_page)
    friend = await anyone.guest()
    await friend.post("/join", {"code": invite.split("/")[-2]})
    await rigging.deal(match, "red", HANDS)
    await old_page.get_by_role("button", name="Play Red", exact=True).click()
    await expect(old_page.locator(".plain .log li")).to_have_count(1)

    await old_page.context.set_offline(True)
    async with old_page.expect_event("requestfailed", lambda request: "healthz" in request.url):
        await friend.act(match, 1, {"type": "play", "card": "red"})
    await old_page.context.set_offline(False)

    await expect(old_page.get_by_role("heading", name="Your turn!")).to_be_visible()


@pytest.mark.parametrize("script", ["broken", "off"])
async def test_a_television_without_the_script_follows_the_match(old_page, new_page, anyone, rigging, script):
    screen = old_page if script == "broken" else await new_page(java_script_enabled=False)
    match, (first, _second) = await anyone.table(2, start=False)
    await screen.goto("/tv/")
    await first.post("/screens/pair", {"code": await screen.inner_text("#code"), "match": match})
    await rigging.deal(match, "red", HANDS)
    await expect(screen.locator(".plain-table .on")).to_contain_text("4 cards")

    await first.act(match, 0, {"type": "play", "card": "red"})

    await expect(screen.locator(".plain-table li").first).to_contain_text("3 cards")
    await expect(screen.locator("#table")).to_be_hidden()


async def test_the_full_table_needs_no_dialogs_or_container_units(new_page, seat_with):
    page = await new_page()
    await page.add_init_script(_WITHOUT_NEWER_FEATURES)
    match, [first] = await seat_with(page, "red", ["red green green green", "red-switch blue blue blue"])
    await first.act(match, 0, {"type": "play", "card": "red"})
    width = await page.locator("#arena").evaluate(
        "(arena) => [arena.clientWidth, arena.style.getPropertyValue('--cqw')]"
    )
    assert float(width[1].removesuffix("px")) == pytest.approx(width[0] / 100, abs=0.2)

    await page.click("#open-menu")
    await expect(page.locator("#menu")).to_be_in_viewport()
    await page.get_by_role("button", name="Back to the game").click()
    await expect(page.locator("#menu")).to_be_hidden()
    await card(page, "red-switch").click()
    await page.locator(".choice").first.click()

    await expect(card(page, "red-switch")).to_have_count(0)


async def test_a_form_knows_its_button_without_submit_events(new_page):
    page = await new_page()
    await page.add_init_script(_WITHOUT_NEWER_FEATURES)

    await open_table(page, seats=3)
    await page.goto("/?back")
    await quick_match(page)

    await at_the_table(page)
