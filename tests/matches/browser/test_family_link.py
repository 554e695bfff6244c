from playwright.async_api import expect

from tests.support.browser import as_visitor
from tests.support.school import School


async def test_a_grandmother_asks_and_is_led_to_the_child_who_waits(new_page, slow_page, new_visitor):
    family = await School.founded(new_visitor, 1)
    await family.teacher.submit(f"{family.path}settings/", name="The Otters", is_family="on")
    mum, child = (
        await as_visitor(await new_page(), family.teacher),
        await as_visitor(await new_page(), await family.child()),
    )
    await mum.goto("/?back")
    await child.goto("/?back")
    link = await child.get_by_role("link", name="Our table").get_attribute("href")
    await child.goto(link)
    await child.get_by_role("button", name="Take a seat").click()
    await expect(mum.get_by_role("button", name="is waiting at our table")).to_be_visible()

    grandma = await slow_page()
    await grandma.goto(link)
    await grandma.get_by_role("button", name="Ask to join").click()
    await mum.get_by_role("button", name="Let in").click()
    await grandma.get_by_role("button", name="Take a seat").click()

    await expect(grandma.get_by_role("heading", name="Waiting room")).to_be_visible()
    await expect(grandma.locator("#room")).to_contain_text(next(iter(family.passwords)))
