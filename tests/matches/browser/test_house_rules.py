from playwright.async_api import expect

from tests.support.browser import at_the_table, at_version, card, open_table


async def test_a_swap_is_chosen_out_of_turn_while_play_goes_on(new_page, seat_with):
    page, hands = await new_page(), ["red blue blue", "red green", "swap purple purple purple"]
    match, (first, second) = await seat_with(page, "red", hands, rules={"swap_any_time": True})
    await page.get_by_role("button", name="House rules").tap()
    await expect(page.locator("#rules")).to_contain_text("SWAP out of turn")
    await page.keyboard.press("Escape")
    await expect(page.locator("#prompt")).to_have_text(f"{first.name}'s turn")

    await card(page, "swap").tap()
    await first.act(match, 0, {"type": "play", "card": "red"})
    await at_version(page, 1)
    await page.locator("[data-seat='0'] .pick").tap()
    await page.locator(".choice").first.tap()

    await at_version(page, 2)
    assert (await first.view(match))["hand"] == ["purple"] * 3
    assert (await second.view(match))["turn"] == 0


async def test_a_hint_marks_one_card_and_need_not_be_followed(new_page, rigging):
    page = await new_page()
    match, _ = await open_table(page, 2)
    await page.locator("#easy").tap()
    await expect(page.locator("#deal")).to_be_enabled()
    await rigging.deal(match, "red", ["red-slap red", "green green green"])
    await at_the_table(page)

    await page.get_by_role("button", name="Hint").tap()

    await expect(page.locator("#advice")).to_have_text("A SLAP gets rid of two cards.")
    await expect(page.locator(".stack.guided")).to_have_attribute("data-card", "red-slap")
    await expect(card(page, "red")).to_have_attribute("aria-disabled", "false")
    await card(page, "red").tap()
    await expect(card(page, "red")).to_have_count(0)
    await expect(page.locator("#advice")).to_be_hidden()


async def test_a_hint_works_without_scripts(new_page, rigging):
    page = await new_page(java_script_enabled=False)
    match, _ = await open_table(page, 2)
    await page.locator("#easy").tap()
    await expect(page.locator("#deal")).to_be_enabled()
    await rigging.deal(match, "red", ["red-slap red", "green green green"])

    await page.get_by_role("link", name="Hint").tap()

    await expect(page.locator(".plain .notice")).to_have_text("Play Red SLAP. A SLAP gets rid of two cards.")
    await expect(page.locator(".choice-row .primary")).to_have_text(["Play Red SLAP"])


async def test_without_scripts_a_swap_has_a_row_of_colours_for_each_player(new_page, rigging):
    page = await new_page(java_script_enabled=False)
    match, _ = await open_table(page, 3)
    for seat in (1, 2):
        await page.locator("#easy").tap()
        await expect(page.locator(f"#remove-{seat}")).to_be_visible()
    await rigging.deal(match, "red", ["swap blue", "green green green", "purple purple purple"])

    rows = page.locator(".choice-row:has(b)")
    await expect(rows).to_have_count(2)
    await expect(rows.last.locator("button")).to_have_text(["Red", "Green", "Blue", "Purple"])
    await rows.last.get_by_role("button", name="then Green").tap()

    await expect(page.locator(".plain .log")).to_contain_text("swap")


async def test_a_match_over_days_suggests_quick(new_page):
    page = await new_page()

    await open_table(page, pace="async")

    await expect(page.locator(".house-rules")).to_contain_text("Cards to start with: 5")
