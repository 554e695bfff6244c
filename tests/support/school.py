"""A group made as its teacher would make it."""

import html
import re
from datetime import UTC, datetime, timedelta

from tests.support.client import eventually, new_name
from tests.support.scripted_browser import page_data

CHOICES = {"pace": "live", "rounds": 2, "round_minutes": 5, "preset": "quick"}  # Of a tournament.


class School:
    @classmethod
    async def founded(cls, new_visitor, children=2):
        school = cls()
        school.new_visitor, school.teacher = new_visitor, await new_visitor()
        await school.teacher.sign_up()
        school.path = (await school.teacher.submit("/groups/", name="Class 3B")).path
        school.id = int(school.path.split("/")[2])
        school.passwords = await school.add([new_name() for _ in range(children)])
        return school

    async def add(self, names):
        form = [
            *self.teacher.hidden_fields().items(),
            *(("name", name) for name in names),
        ]
        return cards_on(await self.teacher.open(f"{self.path}children/", "POST", data=form))

    async def child(self, number=0):
        visitor = await self.new_visitor()
        await visitor.log_in(*list(self.passwords.items())[number])
        return visitor

    async def link(self, role):
        page = await self.teacher.submit(f"{self.path}links/make/", role=role)
        return re.search(rf'id="{role}" readonly value="http://[^/]+([^"]+)"', page.text)[1]

    async def adult(self, role="adult"):
        visitor = await self.new_visitor()
        await visitor.sign_up()
        await visitor.submit(await self.link(role))
        return visitor

    async def lesson(self, button, **fields):
        return await self.teacher.submit(f"{self.path}lesson/{button}/", **fields)

    async def begin_lesson(self):
        self.code = re.search(r'id="code">(\w+)', (await self.lesson("begin")).text)[1]

    async def tap_a_name(self):
        """Enters the class code, and taps the first name that is left."""
        visitor = await self.new_visitor()
        names = await visitor.open("/join/", params={"code": self.code.lower()})
        visitor.id = int(re.search(r'name="child" value="(\d+)"', names.text)[1])
        visitor.page = await visitor.submit(f"/class/{self.code}/", child=visitor.id)
        return visitor

    async def pupil(self):
        """After the first deal, the teacher lets them in."""
        visitor = await self.tap_a_name()
        if "Put your hand up" in visitor.page.text:
            await self.lesson("let-in", child=visitor.id)
            await visitor.open("/lesson/")
        return visitor

    async def board(self):
        return await self.teacher.open(f"{self.path}lesson/")


def cards_on(page):
    found = re.findall(r'class="name">([^<]+)<.*?class="password">(\d+)<', page.text, re.DOTALL)
    return {html.unescape(name): password for name, password in found}


async def code_of(visitor, path, body=None):
    """The API's error code, or None."""
    return (await visitor.api(path, body)).get("error", {}).get("code")


async def adopt(school, guest, name):
    """The guest shows their code, and the teacher types it."""
    code = re.search(r'id="guest-code"[^>]*>([\w-]+)', (await guest.submit("/me/group/")).text)[1]
    return await school.teacher.submit(f"{school.path}guest/", code=code, name=name, confirm="")


async def assigned_page(pupil):
    """Where any page's scripts would be sent. Asking does not bring the pupil to their table."""
    assignment = page_data(await pupil.open("/privacy/"), "subscription")["lesson"]
    return assignment["url"] if assignment else "/"


async def view_of(pupil):
    return await pupil.api((await assigned_page(pupil)).rstrip("/"))


async def go_to_the_table(pupil):
    page = await pupil.open("/lesson/")
    await pupil.api(page.path.rstrip("/"))
    return page.path


async def says(visitor, path, *phrases):
    async def look():
        page = await visitor.open(path)
        return page if all(each in page.words for each in phrases) else None

    return await eventually(look)


async def another_child(tablet):
    """Presses "Another child at this tablet", and taps the first name that is left."""
    names = await tablet.open("/lesson/another/")
    child = int(re.search(r'name="child" value="(\d+)"', names.text)[1])
    await tablet.submit(f"{names.path}?another=yes", child=child)
    await tablet.open("/lesson/")
    return child


async def ids_of(school):
    """The children's, in the order of their names."""
    page = await school.teacher.open(school.path)
    return [int(each) for each in re.findall(rf'href="{school.path}children/(\d+)/"', page.text)]


async def set_needs(school, child, *needs):
    await school.teacher.submit(f"{school.path}needs/", shown=child, **dict.fromkeys(needs, child))


async def end_table(rigging, pupil, seconds_ago=0):
    """Their table's time is called, as if it had ended that long ago."""
    match = (await view_of(pupil))["id"]
    rigging.change(match, "begins_at = NULL, not_arrived = '[]', ends_at = now()")

    async def has_ended():
        return rigging.sql("SELECT 1 FROM matches_match WHERE id = %s AND ended_at IS NOT NULL", match)

    await eventually(has_ended)
    earlier = "UPDATE matches_match SET ended_at = ended_at - %s * interval '1 second' WHERE id = %s"
    rigging.sql(earlier, seconds_ago, match)
    return match


async def substitutes_link(school, days_on=0):
    day = (datetime.now(UTC) + timedelta(days=days_on)).date()
    page = await school.teacher.submit(f"{school.path}substitutes/", day=day.isoformat())
    return re.findall(r'value="http://[^/]+(/substitute/[^"]+)"', page.text)[-1]
