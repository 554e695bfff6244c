"""The journey and the puzzles, on the real table."""

import asyncio

from playwright.async_api import expect

from tests.support.browser import DESKTOP, as_visitor, card, tap_twice
from tests.support.client import new_name
from tests.support.school import School
from tests.support.solo import TWO_TAPS, begin_stop


async def test_a_newcomer_who_taps_twice_gets_one_stop(slow_page):
    page = await slow_page()
    await page.goto("/journey/stops/swap/")

    await tap_twice(page, page.get_by_role("button", name="Play", exact=True))

    await expect(page.locator(".seat", has_text="Snooze")).to_be_visible()
    assert len((await (await page.request.get("/me/data/")).json())["journey"]) == 1


async def test_a_win_brings_stars_and_a_prize_that_is_then_on_the_table(new_page, visitor, rigging):
    match = await begin_stop(visitor, rigging, ["swap", "blue"], name=new_name())
    page = await as_visitor(await new_page(), visitor)
    await page.goto(f"/matches/{match}/")
    await expect(page.locator(".bubble")).to_have_text("Is it morning?")

    await card(page, "swap").click()
    await expect(page.get_by_role("img", name="You get 3 stars")).to_be_visible()
    await page.get_by_role("button", name="New prize: Dots").click()
    await expect(page.locator("[value=dots]")).to_have_attribute("aria-pressed", "true")
    async with page.expect_response(lambda response: "backs/dots" in response.url) as drawing:
        await page.goto("/puzzles/p001/")

    assert (await drawing.value).ok


async def test_a_puzzle_is_failed_hinted_and_solved_by_keyboard(slow_page):
    page, (puzzle, wrong, right, last) = await slow_page(DESKTOP), TWO_TAPS
    await page.goto(f"/puzzles/{puzzle}/")

    await card(page, wrong).press("Enter")
    await expect(page.locator("#table.failed")).to_be_visible()
    await expect(page.locator("#retry")).to_be_focused()
    await asyncio.gather(*(page.keyboard.press("Enter") for _twice in range(2)))  # Both within one frame.
    await expect(page.locator(".stack:focus")).to_have_count(1)
    await expect(page.locator(".stack")).to_have_count(3)
    await page.locator("#hint").press("Enter")
    await expect(page.get_by_text("Tap again for more help.").first).to_be_visible()
    await expect(page.locator(".guided")).to_have_count(0)
    await page.wait_for_timeout(600)  # Sooner would be a double tap.
    await page.locator("#hint").press("Enter")
    await expect(page.locator(".stack.guided")).to_have_attribute("data-card", right)
    await card(page, right).press("Enter")
    await page.keyboard.press("Enter")  # A double press must not play the next card.
    await page.locator(f".stack[data-card={last}][aria-disabled=false]").press("Enter")
    await page.get_by_label("Your name").fill(new_name())
    await page.keyboard.press("Enter")

    await page.wait_for_url(lambda address: puzzle not in address)
    exported = await (await page.request.get("/me/data/")).json()
    assert [each["puzzle"] for each in exported["puzzles_solved"]] == [puzzle]


async def test_a_big_screen_follows_the_teachers_moves(new_page, new_visitor):
    school, (puzzle, wrong, *_) = await School.founded(new_visitor, 1), TWO_TAPS
    teacher, television = await as_visitor(await new_page(), school.teacher), await new_page(DESKTOP)
    await television.goto("/tv/")
    code = await television.locator("#code").inner_text()
    shown = await school.teacher.submit(f"{school.path}puzzles/", code=code, number=int(puzzle[1:]))
    await teacher.goto(shown.path)

    await card(teacher, wrong).click()
    await expect(television.locator("#table.failed")).to_be_visible()
    await teacher.click("#retry")

    await expect(television.locator("#table:not(.failed)")).to_be_visible()
    await expect(card(television, wrong)).to_be_visible()
