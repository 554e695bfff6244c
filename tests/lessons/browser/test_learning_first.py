import re

from playwright.async_api import expect

from tests.support.browser import as_visitor
from tests.support.school import says


async def test_a_child_who_wins_the_guided_game_counts_as_ready_without_another_tap(lesson_of, new_page):
    school, [pupil] = await lesson_of(1)
    await school.lesson("own-screen")
    await school.lesson("learn")
    page = await as_visitor(await new_page(), pupil)
    await page.clock.install()
    await page.goto("/learn/")

    while not await page.locator("#done").is_visible():
        if await page.locator("#pointer.shown").count():
            place = await page.locator("#pointer").evaluate("(hand) => hand.style.left + hand.style.top")
            await page.touchscreen.tap(*map(float, re.findall(r"[\d.]+", place)))
        await page.clock.run_for(700)

    await expect(page.get_by_text("Wait here")).to_be_visible()
    await says(school.teacher, f"{school.path}lesson/", "Ready to play: 1 of 1")
