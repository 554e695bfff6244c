"""A whole school opens these pages in the same few seconds, so each query that one gains is 300 more."""

from contextlib import AsyncExitStack

from tests.support.forms import Visitor
from tests.support.school import School, assigned_page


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
            "lobby": await queries(child, "/lobby/"),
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
        "code typed": 5,
        "names": 8,
        "name tapped": 39,
        "waiting": 4,
        "home in a lesson": 12,
        "lobby": 10,
        "table": 6,
        "result": 9,
    }
    assert boards == [9, 9]  # The same for one child as for nine.
