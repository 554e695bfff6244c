import asyncio

from playwright.async_api import expect

from tests.support.browser import (
    DESKTOP,
    at_the_table,
    card,
    click_to_the_end,
    open_table,
    settled,
    take_a_seat,
)
from tests.support.client import new_name
from tests.support.forms import PASSWORD

ANIMATED = {"reduced_motion": "no-preference"}


async def test_two_people_sign_up_invite_click_through_a_match_and_play_again(new_page, rigging):
    laptop, phone, name = await new_page(DESKTOP), await new_page(**ANIMATED), new_name()
    await laptop.goto("/")
    await laptop.get_by_role("link", name="Sign up").click()
    await laptop.get_by_label("Name").fill(name)
    await laptop.get_by_label("Password").fill(PASSWORD)
    await laptop.get_by_role("button", name="Sign up").click()
    await laptop.get_by_role("button", name="I have written it down").click()
    match, invite = await open_table(laptop, seats=3, preset="quick")
    rigging.change(match, "bot_delay_ms = 0")
    await take_a_seat(phone, invite, friend := new_name())
    await expect(laptop.locator(".people").get_by_text(friend)).to_be_visible()
    await laptop.get_by_role("button", name="Easy").click()
    await laptop.get_by_role("button", name="Deal the cards").click()
    await at_the_table(phone)
    rigging.change(
        match, "ends_at = now() + interval '20 seconds'"
    )  # Random play can go on for many minutes.

    async with asyncio.timeout(200):
        await asyncio.gather(click_to_the_end(laptop), click_to_the_end(phone))

    record = await (await laptop.request.get(f"/api/v1/matches/{match}/record")).json()
    winner = record["seats"][record["winner"]]["name"]
    await expect(laptop.locator("h1")).to_have_text("You won!" if winner == name else f"{winner} won!")
    assert not any(move.get("cover") for move in record["moves"])
    await phone.get_by_role("button", name="Play again").click()
    await expect(laptop.get_by_text(f"Ready to play again: {friend}")).to_be_visible()
    await laptop.get_by_role("button", name="Play again").click()
    await at_the_table(phone)
    await laptop.goto("/matches/")
    await expect(laptop.locator(f"a[href*='{match}']")).to_contain_text("won")


async def test_a_slap_round_and_a_super_swap(new_page, rigging):
    ani, davit = await new_page(**ANIMATED), await new_page(DESKTOP)
    match, invite = await open_table(ani)
    await take_a_seat(davit, invite)
    await ani.get_by_role("button", name="Hard").click()
    hands = [
        "red-slap red-switch red-switch red-switch",
        "red-super green green",
        "purple-slap purple purple",
    ]
    await rigging.deal(match, "red", hands, draw="blue blue blue")
    await at_the_table(ani)
    await at_the_table(davit)

    await card(ani, "red-slap").tap()
    await expect(davit.get_by_role("button", name="SLAP!")).to_be_visible()
    await davit.keyboard.press("Space")
    await expect(ani.locator(".bubble:not(.warning)")).to_have_count(2)
    await card(davit, "red-super").click()
    await davit.get_by_role("button", name="Left").click()
    await expect(card(ani, "purple")).to_have_attribute("aria-label", "Purple, 2 of them")

    await ani.get_by_role("button", name="What has happened").click()
    await expect(ani.locator("#log-list li").last).to_have_text("You played Red SLAP.")
    await expect(ani.locator("#log-list")).to_contain_text("All hands moved left")


async def test_a_swap_asks_who_and_which_colour_and_can_be_cancelled(new_page, rigging):
    page = await new_page()
    match, _ = await open_table(page)
    for _ in range(2):
        await page.get_by_role("button", name="Easy").press("Enter")
        await settled(page)
    await rigging.deal(match, "red", ["swap blue blue", "red red red", "purple"])
    await at_the_table(page)

    await card(page, "swap").tap()
    await page.get_by_role("button", name="Cancel").tap()
    await card(page, "swap").tap()
    await page.get_by_role("button", name="1 card").tap()
    await page.get_by_role("button", name="Green").tap()

    await expect(card(page, "purple")).to_be_visible()
    await expect(page.locator("#log-list li").last).to_contain_text("Now it's Green")


async def test_tapping_on_and_on_in_one_place_gets_through_to_a_choice(new_page, rigging):
    page = await new_page(DESKTOP)
    match, _ = await open_table(page, 2)
    await page.get_by_role("button", name="Easy").click()
    await expect(page.locator("#deal")).to_be_enabled()
    await rigging.deal(match, "red", ["red-switch blue blue", "red red red"])
    await at_the_table(page)

    taps_until_chosen = await page.evaluate("""async () => {
        const tap = (target) => {
            for (const type of ["pointerdown", "pointerup", "click"])
                target.dispatchEvent(new PointerEvent(type, { bubbles: true, detail: 1 }));
        };
        tap(document.querySelector("[data-card=red-switch]"));
        let taps = 0;
        for (; taps < 40 && document.querySelector(".choice"); taps++) {
            tap(document.querySelector(".choice"));
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
        return taps;
    }""")

    assert 1 < taps_until_chosen < 40
