"""The second half of a double tap does nothing once something has changed under the finger."""

import time

from playwright.async_api import expect

from tests.support.browser import at_version, card, open_table
from tests.support.client import react

RED = {"type": "play", "card": "red"}
WILD = {"may_draw": True, "swap_any_time": True, "false_slap_draws": True}


class Finger:
    """Its taps carry the times at which they were made, so a busy machine cannot spread them apart."""

    @classmethod
    async def on(cls, page, locator):
        finger, box = cls(), await locator.bounding_box()
        finger.point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        finger.browser, finger.at = await page.context.new_cdp_session(page), time.time()
        return finger

    async def tap(self, after_ms=0):
        self.at += after_ms / 1000
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": self.at, **self.point}
            await self.browser.send("Input.dispatchMouseEvent", event)


async def double_tap(page, locator):
    finger = await Finger.on(page, locator)
    await finger.tap()
    await finger.tap(after_ms=120)
    return finger


async def wait_with_two_bots(page):
    match, _ = await open_table(page, seats=4)
    for count in (1, 2):
        await page.locator("#easy").press("Enter")
        await expect(page.locator(".remove")).to_have_count(count)
    await page.wait_for_load_state()
    return match


async def moves_of(player, match):
    return [move["type"] for move in (await player.view(match, "?after=0"))["moves"]]


async def test_what_opens_or_closes_takes_no_second_tap(new_page, seat_with):
    page = await new_page()
    hands = ["red blue blue", "red-switch red red-slap red-super swap"]
    match, (first,) = await seat_with(page, "red", hands, rules=WILD)
    await first.act(match, 0, RED)
    await at_version(page, 1)

    await double_tap(page, page.locator("#open-phrases"))
    await expect(page.locator("#phrases")).to_be_visible()
    await double_tap(page, page.locator("[data-phrase=hello]"))
    await double_tap(page, card(page, "red-switch"))
    await double_tap(page, page.get_by_role("button", name="Cancel"))
    await expect(page.locator("#chooser")).to_be_hidden()
    await card(page, "red").press("Enter")
    await at_version(page, 2)

    view = await first.view(match, "?after=0")
    assert [each["phrase"] for each in view["phrases"]] == ["hello"]
    assert [move.get("card") for move in view["moves"]] == ["red", "red"]


async def test_a_stack_gives_one_card_however_soon_the_turn_comes_back(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", ["red red red blue", "red red red blue"])
    await first.act(match, 0, RED)
    await at_version(page, 1)
    finger = await Finger.on(page, card(page, "red"))

    await finger.tap()
    await at_version(page, 2)
    await first.act(match, 2, RED)
    await at_version(page, 3)
    await finger.tap(after_ms=200)

    await expect(card(page, "red")).to_have_attribute("aria-label", "Red, 2 of them")
    await finger.tap(after_ms=1000)
    await at_version(page, 4)


async def test_a_slap_is_never_taken_for_a_second_tap(new_page, seat_with):
    page = await new_page()
    match, (giver, _rival) = await seat_with(page, "red", ["red-slap red", "green green", "blue blue"])
    await page.locator("#open-phrases").press("Enter")
    finger = await Finger.on(page, page.locator("[data-phrase=hello]"))
    await finger.tap()
    await giver.act(match, 0, {"type": "play", "card": "red-slap"})
    await expect(page.locator("#slap")).to_be_visible()

    await finger.tap(after_ms=200)

    assert await page.locator("#slap").is_hidden()


async def test_a_face_the_prompt_and_space_on_a_lit_swap_cost_no_card(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", ["red blue", "swap green green"], rules=WILD)

    for place in ("#seat-me", "#prompt"):
        await page.locator(place).tap()
    await card(page, "swap").press("Space")
    await page.locator(".choice").first.press("Enter")
    await at_version(page, 1)

    assert await moves_of(first, match) == ["play"]
    await react(600)
    await page.locator("#color").tap(force=True)
    await at_version(page, 2)
    assert await moves_of(first, match) == ["play", "penalty_draw"]


async def test_a_double_tap_uses_no_try_in_slap_practice(new_page):
    page = await new_page()
    await page.goto("/practice/")
    await expect(page.locator("#pad")).to_have_attribute("data-state", "idle")

    await double_tap(page, page.locator("#pad"))

    await expect(page.locator("#pad")).to_have_attribute("data-state", "cue")
    await expect(page.locator("#tries .tried")).to_have_count(0)


async def test_the_next_page_takes_no_second_tap(new_page):
    page = await new_page()
    await wait_with_two_bots(page)
    await page.locator("#remove-1").scroll_into_view_if_needed()
    finger = await Finger.on(page, page.locator("#remove-1"))

    await finger.tap()
    await expect(page.locator(".remove")).to_have_count(1)
    await page.evaluate("addEventListener('submit', () => sessionStorage.setItem('sent', 'again'))")
    await finger.tap(after_ms=300)

    assert await page.evaluate("sessionStorage.getItem('sent')") is None
    await expect(page.locator(".remove")).to_have_count(1)


async def test_the_deal_waits_for_the_choices_made_before_it(slow_page):
    page = await slow_page()
    match = await wait_with_two_bots(page)
    await page.get_by_text("Change the table").tap()

    page.proxy.answers_posts.clear()
    for button in ("#set-preset-wild", "#set-preset-classic", "#set-preset-wild", "#deal"):
        await page.locator(button).tap()
    page.proxy.answers_posts.set()

    await expect(page.locator("#table")).to_be_visible()
    view = await page.evaluate("(id) => fetch(`/api/v1/matches/${id}`).then((reply) => reply.json())", match)
    assert view["rules"].items() >= WILD.items()


async def test_a_choice_stays_under_the_finger_and_a_refusal_shows_beside_it(new_page):
    page = await new_page()
    await wait_with_two_bots(page)
    await page.get_by_text("Change the table").tap()
    wild = page.locator("#set-preset-wild")
    await wild.scroll_into_view_if_needed()
    before = await wild.bounding_box()

    await wild.tap()
    await expect(wild).to_have_attribute("aria-pressed", "true")
    assert abs((await wild.bounding_box())["y"] - before["y"]) < 2
    await page.locator("#set-seats-2").tap()

    await expect(page.locator("#ask-seats").get_by_role("alert")).to_contain_text("More players than that")
    await expect(wild).to_have_attribute("aria-pressed", "true")
