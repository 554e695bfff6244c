"""A whole school opens these pages in the same few seconds, so each query that one gains is 300 more."""

import re
from contextlib import AsyncExitStack

from tests.support.forms import Visitor
from tests.support.school import CHOICES, School, assigned_page, go_to_the_table


async def queries(visitor, path, pressed=None):
    method, data = ("POST", pressed[1]) if pressed else ("GET", None)
    page = await visitor.open(path, method, data=data, allow_redirects=False)
    assert page.status in (200, 302)
    return int(page.headers["X-Queries"])


async def test_the_pages_that_every_child_opens(uvicorn):
    async with AsyncExitStack() as stack:
        school = await School.founded(lambda: stack.enter_async_context(Visitor(uvicorn)), 9)
        await school.begin_lesson()
        child, names, board = await school.new_visitor(), f"/class/{school.code}/", f"{school.path}lesson/"
        counts = {
            "home": await queries(child, "/"),
            "code": await queries(child, "/join/"),
            "code typed": await queries(child, f"/join/?code={school.code}"),
            "names": await queries(child, names),
            "name tapped": await queries(child, names, (await child.open(names)).press("Kid")),
            "waiting": await queries(child, "/lesson/"),
            "home in a lesson": await queries(child, "/?back"),
        }
        await school.lesson("deal", deals_seen=0)
        boards = [await queries(school.teacher, board)]
        others = [await school.pupil() for _ in range(8)]
        await school.lesson("deal", deals_seen=1)
        boards.append(await queries(school.teacher, board))
        table = await assigned_page(child)
        counts["table"] = await queries(child, table)
        for each in (child, *others):  # A table that has not begun has no result.
            await each.api((await assigned_page(each)).rstrip("/"))
        await school.lesson("finish")
        counts["result"] = await queries(child, table)

    assert counts == {
        "home": 2,
        "code": 1,
        "code typed": 4,
        "names": 4,
        "name tapped": 20,
        "waiting": 4,
        "home in a lesson": 6,
        "table": 6,
        "result": 9,
    }
    assert boards == [13, 13]  # The same for one child as for nine.


async def test_no_page_of_a_class_takes_a_query_for_each_child_or_table(uvicorn):
    async def counts_for(children):
        school = await School.founded(lambda: stack.enter_async_context(Visitor(uvicorn)), children)
        teacher, lesson = school.teacher, f"{school.path}lesson/"
        board = await teacher.submit("/tournaments/new/", group=school.id, **CHOICES | {"rounds": 1})
        school.code = re.search(r'id="code">(\w+)', board.text)[1]
        pupils = [await school.tap_a_name() for _ in range(children)]
        await teacher.submit(f"{board.path}deal/", deals_seen=0)
        for each in pupils:
            await go_to_the_table(each)
        counts = {"board at play": await queries(teacher, board.path)}
        await teacher.submit(f"{board.path}end/")
        counts["end lesson"] = await queries(teacher, f"{lesson}end/", (None, teacher.hidden_fields()))
        results = re.search(rf"{school.path}lessons/\d+/", (await teacher.open(school.path)).text)[0]
        pages = {"group": school.path, "results": results, "workbook": f"{results}?download"}
        pages |= {page: f"{school.path}{page}" for page in ("term/", "term/?download", "needs/", "new-year/")}
        for page in ("", "tables/", "certificates/", "spreadsheet/"):
            pages[f"tournament/{page}"] = board.path.removesuffix("board/") + page
        return counts | {name: await queries(teacher, path) for name, path in pages.items()}

    async with AsyncExitStack() as stack:
        assert await counts_for(12) == await counts_for(4)
