"""No tap or key does what the player did not mean."""

from playwright.async_api import expect

from tests.support.browser import DESKTOP, at_the_table, at_version, card, quick_match
from tests.support.client import react

RED = {"type": "play", "card": "red"}


async def test_a_tap_on_the_pile_or_space_on_the_mute_is_no_slap(new_page, seat_with):
    page, hands = await new_page(DESKTOP), ["red red blue", "red green"]
    match, (first,) = await seat_with(page, "red", hands, rules={"false_slap_draws": True})

    await page.locator("#draw").click(force=True)
    await page.locator("#mute").press("Space")
    await expect(page.locator("#mute")).to_have_attribute("aria-pressed", "false")
    await first.act(match, 0, RED)
    await at_version(page, 1)
    await card(page, "red").click()
    await at_version(page, 2)

    assert [move["type"] for move in (await first.view(match, "?after=0"))["moves"]] == ["play", "play"]


async def test_a_second_space_plays_no_card_and_arrows_move_within_a_choice(new_page, seat_with):
    page, hands = await new_page(DESKTOP), ["red green green", "red-slap red red", "red-switch blue"]
    match, (rival, giver) = await seat_with(page, "red", hands)
    await rival.act(match, 0, RED)
    await card(page, "red-switch").focus()
    await giver.act(match, 1, {"type": "play", "card": "red-slap"})
    await expect(page.locator("#slap")).to_be_visible()
    await react(200)
    await rival.act(match, 2, {"type": "slap", "ms": 3000})
    await page.evaluate("""() => {
        window.wasSwallowed = new Promise((resolve) => new MutationObserver(() => resolve(
            !document.activeElement.dispatchEvent(secondSpace)
        )).observe(document.getElementById("table"), {attributeFilter: ["data-version"]}));
        window.secondSpace = new KeyboardEvent("keydown", {key: " ", bubbles: true, cancelable: true});
    }""")

    await page.keyboard.press("Space")

    assert await page.evaluate("wasSwallowed")
    await expect(page.locator("#prompt")).to_have_text("Your turn!")
    await page.keyboard.press("Enter")
    await page.keyboard.press("ArrowRight")
    await expect(page.get_by_role("button", name="Blue You have")).to_be_focused()


async def test_a_tap_in_a_pause_says_so_until_the_pause_ends(new_page, seat_with):
    page = await new_page()
    await page.add_init_script("delete window.AudioContext")
    match, (host,) = await seat_with(page, "red", ["red blue", "red green"])
    await host.act(match, 0, RED)
    await host.post(f"/matches/{match}/pause")
    await expect(page.locator("#prompt")).to_have_text("Paused")

    await card(page, "red").tap(force=True)
    await expect(page.locator("#caption")).to_have_text("The match is paused.")
    await host.post(f"/matches/{match}/pause", {"paused": False})

    await expect(page.locator("#caption")).to_have_text(f"{host.name} played Red.")


async def test_the_guided_games_mute_and_the_bots_speed_are_kept(new_page):
    page = await new_page()
    await page.goto("/learn/")
    await page.get_by_role("button", name="Sounds").tap()
    await page.goto("/")
    async with page.expect_response("**/switches"):
        await quick_match(page)
    await at_the_table(page)
    await page.get_by_role("button", name="Menu").tap()
    async with page.expect_response("**/speed"):
        await page.get_by_label("Fast").evaluate(
            "(radio) => radio.click()"
        )  # A slap round may close the menu.

    await page.goto("/?back")
    await quick_match(page)
    await at_the_table(page)

    await expect(page.locator("#mute")).to_have_attribute("aria-pressed", "false")
    await expect(page.locator("#speed :checked")).to_have_value("200")


async def test_a_little_player_hears_the_prompt_and_is_shown_a_choice_first(new_page, seat_with, rigging):
    page = await new_page()
    await page.add_init_script("""
        window.spoken = [];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.getVoices = () => [{lang: "en-GB", localService: false}, {lang: "en-US", localService: true}];
        speechSynthesis.speak = ({text, voice}) => text && spoken.push([text, voice.localService]);
    """)
    match, (first,) = await seat_with(page, "red", ["red blue", "red-switch purple purple green"])
    rigging.sql(
        "UPDATE accounts_player SET is_little = true WHERE id = %s",
        (await first.view(match))["seats"][1]["player"],
    )
    await page.reload()
    await first.act(match, 0, RED)
    await at_version(page, 1)

    await card(page, "red-switch").tap()

    await expect(page.locator(".choice").first).to_have_class("choice purple guided suggested")
    assert (await page.evaluate("spoken"))[-1] == ["Pick a colour", True]
