"""The table on any screen, by any means."""

import asyncio
import re
from itertools import combinations

import pytest
from playwright.async_api import Error, expect

from games.engine.cards import CARDS
from tests.support.browser import (
    DESKTOP,
    SIDEWAYS,
    SMALL,
    at_the_table,
    at_version,
    card,
    open_table,
    settled,
)
from tests.support.client import new_name, react

EVERY_CARD = " ".join([*CARDS, *["red"] * 6, *["blue"] * 5, *["green"] * 4])
HANDS = ["red red red-slap blue", "red red green", "red red red-switch purple"]
RED = {"type": "play", "card": "red"}
HIDE_TEXT = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { -webkit-text-fill-color: transparent !important } .label { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""
BOXES = """(all) => all.map((each) => {
    const {x, y, width, height} = each.getBoundingClientRect();
    return {x, y, width, height, isOnTop: each.contains(document.elementFromPoint(x + width / 2, y + height / 2))};
})"""


def overlap(a, b):
    return all(
        min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 4
        for at, size in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize("device", [SMALL, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desktop"])
async def test_ten_seats_and_32_cards_all_fit_with_44_px_targets(new_page, seat_with, device):
    page = await new_page(device, reduced_motion="reduce")
    match, (first,) = await seat_with(
        page,
        "red",
        ["red green", EVERY_CARD, *["purple swap"] * 8],
        bots=["easy"] * 8,
        name=new_name().replace("Kid", "Mommwom"),
    )
    await first.act(match, 0, RED)
    await at_version(page, 1)
    width, height = device["viewport"].values()

    async def check(selector, count):
        boxes = await page.locator(selector).evaluate_all(BOXES)
        assert len(boxes) == count
        for box in boxes:
            assert box["isOnTop"], box
            assert min(box["width"], box["height"]) >= 44, box
            assert -1 <= box["x"] <= width + 1 - box["width"], box
            assert -1 <= box["y"] <= height + 1 - box["height"], box
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))

    await check(".stack, #discards, .bar button, .me button", 17 + 1 + 3 + 1)
    await card(page, "swap").click()
    await check(".pick, .cancel, #discards", 9 + 1 + 1)
    await page.locator(".pick").first.click()
    await check(".choice, .cancel, #discards", 4 + 1 + 1)
    assert await page.evaluate("document.documentElement.scrollWidth") == width
    assert await page.evaluate("document.getAnimations().length") == 0


async def test_focus_stays_on_its_card_while_the_view_changes_and_moves_are_announced(new_page, seat_with):
    page = await new_page(DESKTOP)
    match, (first, second) = await seat_with(page, "red", HANDS)
    await card(page, "red-switch").focus()

    await first.act(match, 0, RED)
    await second.act(match, 1, RED)
    await expect(page.locator("#announcer p")).to_contain_text([f"{second.name} played Red.", "Your turn!"])
    await expect(card(page, "red-switch")).to_be_focused()
    await page.keyboard.press("Enter")
    await page.keyboard.press("Tab")
    await first.post(f"/matches/{match}/phrases", {"phrase": "hello"})

    await expect(page.locator("#announcer")).to_contain_text(f"{first.name} says: Hello!")
    await expect(page.get_by_role("button", name="Blue")).to_be_focused()
    await page.keyboard.press("Escape")
    await expect(card(page, "red-switch")).to_be_focused()


async def test_each_colour_has_its_own_shape_and_name_wherever_it_shows(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", ["swap red green blue purple swap", "red red"])
    await first.act(match, 0, {"type": "play", "card": "swap", "target": 1, "color": "purple"})
    await expect(page.locator("#whose")).to_have_text(f"From {first.name}")
    await card(page, "swap").tap()

    shapes = set()
    for color in ("red", "green", "blue", "purple"):
        await expect(page.locator(f".choice:has([href='#icon-{color}'])")).to_contain_text(color.title())
        await expect(card(page, color)).to_have_attribute("aria-label", color.title())
        await expect(page.locator(f"#blank-{color} [href='#shape-{color}']")).to_be_attached()
        shapes.add(await page.locator(f"#shape-{color}").get_attribute("d"))
    assert len(shapes) == 4
    await expect(page.locator("#color:has([href='#icon-purple'])")).to_have_text("Purple")
    await expect(page.locator("#called [href='#icon-purple']")).to_be_attached()


async def against_bots(page, rigging, hands):
    match, _ = await open_table(page)
    for _ in range(2):
        await page.get_by_role("button", name="Easy").press("Enter")
        await settled(page)
    rigging.change(match, "bot_delay_ms = 0")
    await rigging.deal(match, "red", hands)
    await at_the_table(page)


async def test_a_whole_match_by_keyboard_alone(new_page, rigging):
    page = await new_page(DESKTOP)
    await against_bots(
        page,
        rigging,
        ["swap red-switch red-super", "red-slap blue-slap green-slap", "purple-slap blue green"],
    )
    match = page.url.split("/")[-2]
    rigging.change(
        match, "ends_at = now() + interval '20 seconds'"
    )  # Random play can go on for many minutes.
    next_key = """() => document.querySelector("#rematch") ? "done"
        : document.querySelector("#slap:not([hidden])") ? "Space"
        : document.activeElement.matches(".pick, .choice, [aria-disabled=false]") ? "Enter" : "Tab" """

    async with asyncio.timeout(300):
        while True:
            try:
                if (key := await page.evaluate(next_key)) == "done":
                    break
                await page.keyboard.press(key)
            except Error:
                await page.wait_for_load_state()

    await expect(page.locator("h1")).to_contain_text("won!")


async def test_the_first_game_can_be_played_by_following_the_hand_with_all_text_hidden(new_page):
    page = await new_page()
    await page.clock.install()
    await page.goto("/learn/")
    await page.evaluate(HIDE_TEXT)
    taps = 0

    while not await page.locator("#done").is_visible():
        if await page.locator("#pointer.shown").count():
            place = await page.locator("#pointer").evaluate("(hand) => hand.style.left + hand.style.top")
            await page.touchscreen.tap(*map(float, re.findall(r"[\d.]+", place)))
            taps += 1
            assert taps < 20
        await page.clock.run_for(700)

    log = " ".join(await page.locator("#log-list li").all_text_contents())
    for lesson in (
        "You played Red.",
        "You picked Blue",
        "Fox was slowest",
        "You drew",
        "moved left",
        "You swapped",
    ):
        assert lesson in log
    await page.get_by_role("button", name="Continue").tap()
    await at_the_table(page)


async def test_in_a_real_match_the_hand_points_too_and_the_pile_draws_for_an_active_player(
    new_page, seat_with
):
    page = await new_page()
    match, (first,) = await seat_with(
        page, "red", ["red red red blue", "red green green"], draw="purple", turn_seconds=None
    )
    await first.act(match, 0, RED)
    await expect(page.locator("#pointer")).to_be_visible()
    await card(page, "red").tap()
    await at_version(page, 2)

    await first.act(match, 2, RED)

    await expect(card(page, "purple")).to_be_visible()


async def test_a_card_responds_at_once_and_goes_back_with_the_reason_if_refused(new_page, seat_with, proxy):
    page = await new_page(base_url=proxy.url)
    match, (host,) = await seat_with(page, "red", ["red blue", "red-slap green green"])
    await host.act(match, 0, RED)
    await at_version(page, 1)
    proxy.drops = {"down"}
    await host.post(f"/matches/{match}/pause")
    await proxy.has_dropped.wait()
    proxy.drops = set()

    on_the_pile = await card(page, "red-slap").evaluate(
        "(card) => { card.click(); return Promise.resolve().then(() => 0).then(() => discards.ariaLabel) }"
    )

    assert on_the_pile == "Top card: Red SLAP"
    await expect(page.locator("#caption")).to_have_text("The match is paused.")
    await expect(card(page, "red-slap")).to_be_visible()


async def test_sound_phrases_and_slapping_can_each_be_switched_off_for_good(new_page, seat_with):
    page = await new_page()
    await page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++buzzes")
    match, (first, second) = await seat_with(page, "red", ["red red-slap blue blue", *HANDS[1:]])
    await page.get_by_role("button", name="Say something").tap()
    await page.get_by_role("button", name="Good game!").tap()
    await expect(page.locator(".me .bubble")).to_have_text("Good game!")
    for version, program in enumerate([first, second]):
        await program.act(match, version, RED)
    await at_version(page, 2)
    assert await page.evaluate("buzzes") == 1

    await page.get_by_role("button", name="Sounds").tap()
    await page.get_by_role("button", name="Menu").tap()
    for name in ("Slap for me", "Show what others say"):
        async with page.expect_response("**/switches"):
            await page.get_by_label(name).tap()
    await page.reload()
    await card(page, "red").tap()
    await at_version(page, 3)
    await first.post(f"/matches/{match}/phrases", {"phrase": "hello"})
    await first.act(match, 3, {"type": "play", "card": "red-slap"})
    await second.act(match, 4, {"type": "slap", "ms": 300})
    await at_version(page, 5)
    await second.act(match, 5, RED)
    await at_version(page, 6)

    assert list((await first.view(match, "?after=4"))["moves"][0]["times"]) == ["1"]
    assert (await page.evaluate("buzzes"), "Hello" in await page.locator("#announcer").inner_text()) == (
        0,
        False,
    )


async def test_slap_practice_answers_an_early_press_at_once_and_ends_after_five_tries(new_page):
    page = await new_page()
    await page.clock.install()
    await page.goto("/practice/")
    await page.get_by_role("button", name="Press to start").tap()
    await page.wait_for_function("() => document.querySelector('[data-state=cue]')")
    await react(200)
    await page.locator("#pad").tap()
    await expect(page.locator("#tries .best")).to_be_visible()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))

    for _ in range(4):
        await page.locator("#pad").click(force=True)
        await page.clock.run_for(500)  # Any sooner would be half of a double tap.
        await page.locator("#pad").click(force=True)
        await expect(page.locator("#pad")).to_have_text("Too early!")
        await page.clock.run_for(1300)

    await expect(page.locator("#best")).to_have_text(re.compile(r"Your best: \d\.\d\d s"))
    await page.clock.resume()
    await page.get_by_role("button", name="Continue").tap()
    await page.wait_for_url("**/learn/")


async def test_it_is_installable_and_has_an_offline_page(whole_chromium, new_page, proxy):
    page = await new_page(browser=whole_chromium, base_url=proxy.url)
    await page.goto("/")
    await page.wait_for_function("() => navigator.serviceWorker.controller")
    devtools = await page.context.new_cdp_session(page)
    errors = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}

    await proxy.__aexit__()
    await page.goto("/rules/")

    await expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    await expect(page.get_by_role("link", name="Try again")).to_have_css(
        "background-color", "rgb(255, 210, 63)"
    )
