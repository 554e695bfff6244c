"""Playing with a screen reader, and with one switch."""

from playwright.async_api import expect

from tests.support.browser import DESKTOP, at_the_table, at_version, card
from tests.support.client import react

RED = {"type": "play", "card": "red"}
HANDS = ["red red-slap blue green green", "red red green green", "red swap purple purple"]


async def test_a_screen_reader_is_told_the_hand_what_fits_and_the_cue(new_page, seat_with):
    page = await new_page(DESKTOP)
    match, (first, second) = await seat_with(page, "red", HANDS)
    heard = page.locator("#announcer p")

    await expect(heard.last).to_have_text("Your cards: Purple, Purple, Red, SWAP.")
    await first.act(match, 0, RED)
    await second.act(match, 1, RED)
    await expect(heard.last).to_have_text("The colour is Red. You can play: Red, SWAP.")
    await card(page, "red").press("Enter")
    await at_version(page, 3)
    await first.act(match, 3, {"type": "play", "card": "red-slap"})

    await expect(page.locator("#alarm[aria-live=assertive]")).to_have_text("Slap the table!")
    await expect(page.locator("#slap")).to_be_focused()
    await react(150)
    await page.locator("#slap").dispatch_event("click")  # As a screen reader presses it.
    await expect(page.locator(".stack:focus")).to_have_count(1)
    await second.act(match, 4, {"type": "slap", "ms": 3000})
    await at_version(page, 5)
    await second.act(match, 5, RED)
    await card(page, "swap").press("Enter")
    for choice in (page.locator(".pick").first, page.locator(".choice.red")):
        await choice.press("Enter")

    await expect(heard.last).to_contain_text("Your cards: ")
    assert "Your turn!" not in await heard.all_inner_texts()


async def test_one_switch_plays_a_card_with_choices_and_slaps(new_page, seat_with, rigging):
    page = await new_page(DESKTOP)
    match, (first, second) = await seat_with(page, "red", HANDS, turn_seconds=None)
    player = (await first.view(match))["seats"][2]["player"]
    rigging.sql("UPDATE accounts_player SET uses_one_switch = true WHERE id = %s", player)
    await page.reload()
    await at_the_table(page)

    async def press_at(selector, key):
        """It is pressed as the highlight arrives, so that it cannot have moved on."""
        await page.wait_for_function(
            """([selector, key]) => {
                const lit = document.querySelector(`${selector}[data-scanned]`);
                lit?.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
                return lit !== null;
            }""",
            arg=[selector, key],
        )

    await first.act(match, 0, {"type": "play", "card": "red-slap"})
    await expect(page.locator("#slap")).to_be_visible()
    await react(150)
    await page.keyboard.press("Enter")
    await second.act(match, 1, {"type": "slap", "ms": 300})
    await at_version(page, 2)
    await second.act(match, 2, RED)
    for selector, key in (
        ("[data-card=swap]", " "),
        ("[data-seat='1'] .pick", "Enter"),
        (".choice.blue", " "),
    ):
        await press_at(selector, key)

    await at_version(page, 4)
    moves = (await first.view(match, "?after=0"))["moves"]
    assert moves[1]["times"]["2"] is not None
    assert moves[3].items() >= {"card": "swap", "target": 1, "color": "blue"}.items()
