from playwright.async_api import expect

from tests.support.browser import as_visitor, at_the_table, quick_match
from tests.support.client import new_name
from tests.support.school import School


async def test_back_shows_nothing_private_after_logging_out(new_page, new_visitor):
    school = await School.founded(new_visitor, 1)
    await school.link("manager")
    page = await as_visitor(await new_page(service_workers="block"), school.teacher)  # As on plain HTTP.
    await page.goto(school.path)
    await page.locator(".who summary").tap()
    await page.get_by_role("link", name="Log out").tap()
    await page.get_by_role("button", name="Log out").tap()
    await expect(page.get_by_text("Quick match")).to_be_visible()

    await page.evaluate("history.go(-2)")

    await expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    assert "/groups/join/" not in await page.content()


async def test_a_guest_keeps_their_matches_on_the_way_into_a_lesson(new_page, new_visitor):
    school, guest, name = await School.founded(new_visitor, 1), await new_visitor(), new_name()
    await school.begin_lesson()
    match = await guest.play_now(name)
    page = await as_visitor(await new_page(), guest)
    await page.goto(f"/join/{school.code}/")

    await page.get_by_role("button", name=next(iter(school.passwords))).tap()
    await expect(page.get_by_text("Wait here")).to_be_visible()
    await school.lesson("end")
    await page.get_by_role("button", name=name, exact=True).tap()

    await expect(page.locator(f"a[href*='{match}']")).to_be_visible()


async def test_a_tab_that_was_left_open_forgets_a_player_who_logs_out(new_page, new_visitor):
    school = await School.founded(new_visitor, 1)
    page = await as_visitor(await new_page(), school.teacher)
    await page.goto(school.path)

    await school.teacher.submit("/accounts/logout/")

    await expect(page.get_by_role("heading", name="Log in")).to_be_visible()


async def test_back_from_a_match_leads_home(new_page):
    page = await new_page()
    await page.goto("/")
    await quick_match(page)
    await at_the_table(page)

    await page.go_back()

    await expect(page.get_by_text("Quick match")).to_be_visible()
