import re

from playwright.async_api import expect

from tests.support.browser import DESKTOP, as_visitor, at_the_table, open_table, take_a_seat
from tests.support.client import new_name
from tests.support.forms import PASSWORD
from tests.support.school import School


async def test_a_teacher_makes_a_class_and_runs_a_lesson(new_page):
    teacher, names = await new_page(DESKTOP), [new_name() for _ in range(2)]
    await teacher.goto("/accounts/signup/?next=/groups/")
    await teacher.get_by_label("Name").fill(new_name())
    await teacher.get_by_label("Password").fill(PASSWORD)
    await teacher.get_by_role("button", name="Sign up").click()
    await teacher.get_by_role("button", name="I have written it down").click()
    await teacher.get_by_label("Name of the family or class").fill("Class 3B")
    await teacher.get_by_role("button", name="Make a group").click()
    await teacher.get_by_role("link", name="Add children").first.click()
    await teacher.get_by_label("Paste their names").fill("\n".join(["First name", *names]))
    await teacher.get_by_role("button", name="Add the children").click()
    await expect(teacher.locator(".login-cards .name")).to_have_text(names)
    await teacher.get_by_role("button", name="Done").click()
    await teacher.get_by_role("button", name="Start a lesson").click()

    children = [await new_page() for _ in names]
    for child, name in zip(children, names, strict=True):
        await child.goto("/")
        await child.get_by_role("link", name="Join with a code").tap()
        await child.get_by_role("textbox").fill((await teacher.locator("#code").inner_text()).lower())
        await child.keyboard.press("Enter")
        await child.get_by_role("button", name=name).tap()
    await expect(teacher.get_by_text("Children here: 2")).to_be_visible()
    await teacher.get_by_role("button", name="Deal the cards").click()
    await at_the_table(children[1])
    first = children[1].url
    await teacher.get_by_role("button", name="Pause all").click()
    await expect(children[0].locator("#prompt")).to_have_text("Paused")
    await teacher.get_by_role("button", name="Finish now").click()
    await expect(children[0].locator(".last-move", has_text="Time is up")).to_be_visible()
    await teacher.get_by_role("button", name="Deal again").click()
    await expect(children[1]).not_to_have_url(first)
    await at_the_table(children[1])
    await teacher.get_by_text("End lesson").click()
    await teacher.get_by_role("button", name="Yes, end the lesson").click()

    for child in children:
        await expect(child.get_by_role("navigation").get_by_role("link", name="Log in")).to_be_visible()
        await expect(child.get_by_role("link", name="Join with a code")).to_be_visible()


async def test_a_latecomer_with_no_sockets_is_let_in_and_takes_a_bots_place(new_page, new_visitor, proxy):
    school = await School.founded(new_visitor, 2)
    await school.begin_lesson()
    await school.pupil()
    await school.lesson("deal", deals_seen=0)
    teacher = await as_visitor(await new_page(DESKTOP), school.teacher)
    await teacher.goto(f"{school.path}lesson/")
    child, proxy.blocks_sockets = await new_page(base_url=proxy.url), True

    await child.goto(f"/join/{school.code}/")
    await child.get_by_role("button", name="Kid").tap()
    await expect(child.get_by_role("heading", name="Put your hand up")).to_be_visible()
    await teacher.get_by_role("button", name="Let in").click()
    await expect(child.get_by_text("Wait here")).to_be_visible()
    await teacher.get_by_role("button", name="Seat Kid").click()

    await at_the_table(child, "polling")
    await expect(teacher.locator("#tables .is-bot")).to_have_count(1)


async def test_the_list_of_tables_stays_current_and_the_host_rearranges_while_people_join(new_page):
    host, friend, onlooker, name = await new_page(), await new_page(), await new_page(), new_name()
    await open_table(onlooker)
    _, invite = await open_table(host, name=name, visibility="public")
    await expect(onlooker.get_by_role("link", name=re.compile(name))).to_contain_text("Join")
    await host.get_by_text("Change the table").tap()

    await take_a_seat(friend, invite, other := new_name())
    await expect(host.get_by_role("button", name=f"Move {other} up")).to_be_visible()
    await host.get_by_role("button", name="6", exact=True).tap()

    await expect(friend.get_by_text("Free seat")).to_have_count(4)
