"""Nobody can scroll a big screen, so all that it shows must fit."""

import re

from playwright.async_api import expect

from games.puzzles import collection
from tests.support.browser import as_visitor
from tests.support.school import CHOICES, School, go_to_the_table

SIZES = (1024, 768), (1280, 720)
LONG_NAMES = [f"Wolfeschlegelsteinh{letter}" for letter in "abcdefghjkmnpqrstuvw"] + [
    f"Maximiliana Montgom{letter}" for letter in "abcdefghjkmnpqrstuvw"
]
_FAULTS = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const faults = [], range = document.createRange();
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".visually-hidden")) continue;
        for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const { left, right, bottom, height } = range.getBoundingClientRect();
            const room = text.parentElement.closest("li, main").getBoundingClientRect();
            if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
            if (left < 0 || right > Math.min(innerWidth, room.right + 1) || bottom > innerHeight) faults.push(`cut: ${word}`);
            if (height < 10) faults.push(`too small: ${word}`);
        }
    }
    return document.documentElement.scrollHeight > innerHeight ? ["scrolls", ...faults] : faults;
}"""


async def paired_screen(new_page, visitor, **subject):
    screen = await new_page({"viewport": {"width": 1024, "height": 768}})
    await screen.goto("/tv/")
    await visitor.api("/screens/pair", {"code": await screen.inner_text("#code"), **subject})
    return screen


async def fits(screen, selector, count=1):
    await expect(screen.locator(selector)).to_have_count(count)
    for width, height in SIZES:
        await screen.set_viewport_size({"width": width, "height": height})
        assert await screen.evaluate(_FAULTS) == [], (selector, width)


async def test_a_class_of_40_with_long_names_fits_from_the_code_to_the_celebration(new_page, new_visitor):
    school = await School.founded(new_visitor, 1)
    await school.add(LONG_NAMES[1:])
    await school.begin_lesson()
    screen = await paired_screen(new_page, school.teacher, group=school.id)
    await fits(screen, "#missing .person", 40)

    pupils = [await school.tap_a_name() for _ in range(40)]
    await school.lesson("deal", deals_seen=0)
    await fits(screen, ".tables li", 40)

    board = await school.teacher.submit("/tournaments/new/", group=school.id, **CHOICES)
    await school.teacher.submit(f"{board.path}begin/")
    for deal in (0, 1):
        for each in pupils:
            await each.open("/privacy/")
        await school.teacher.submit(f"{board.path}deal/", deals_seen=deal)
        for each in pupils:
            await go_to_the_table(each)
        await fits(screen, ".tables a:not(.over) li", 40)
        await expect(screen.locator("#code")).to_be_visible()
        await school.teacher.submit(f"{board.path}finish/")
        await (fits(screen, ".podium") if deal else fits(screen, ".next-tables li", 40))

    await school.lesson("end")
    await fits(screen, "#celebration li", 40)


async def test_a_waiting_room_of_nine_long_names_fits(new_page, visitor, anyone):
    await visitor.sign_up()
    table = await visitor.api("/matches", {"seats": 10})
    for name in LONG_NAMES[:8]:
        await (await anyone.guest(f"{name[:12]}{table['code']}{name[-1]}")).post(
            "/join", {"code": table["code"]}
        )

    await fits(await paired_screen(new_page, visitor, match=table["id"]), ".people li", 9)


async def test_the_teachers_puzzle_hints_reach_the_screen(new_page, new_visitor):
    school, puzzle = await School.founded(new_visitor, 1), collection.all_puzzles()[0]
    screen = await paired_screen(new_page, school.teacher, group=school.id)
    teacher = await as_visitor(await new_page(), school.teacher)
    await teacher.goto(f"{school.path}puzzles/{puzzle.id}/")
    await expect(screen.locator(".stack").first).to_be_visible()

    await teacher.locator("#hint").tap()

    await expect(teacher.locator("#advice")).to_have_text(re.compile(r"\w"))
    await expect(screen.locator("#advice")).to_have_text(await teacher.inner_text("#advice"))
