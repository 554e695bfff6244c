"""What a child is offered on the home page, and in the waiting room."""

from playwright.async_api import expect

from tests.support.browser import SMALL, as_visitor, open_table
from tests.support.client import new_name
from tests.support.school import School
from tests.support.solo import play_stop


async def choices(page):
    await page.goto("/?back")
    return await page.locator("main :is(a, button, summary):visible").count()


async def test_a_newcomer_and_a_pupil_have_six_choices_at_most_and_a_little_player_three(
    new_page, new_visitor, rigging
):
    child = await (await School.founded(new_visitor, 1)).child()
    await play_stop(child, rigging, ["red", "blue"])
    page = await as_visitor(await new_page(), child)

    assert await choices(await new_page()) == 5
    assert await choices(page) == 6
    rigging.sql("UPDATE accounts_player SET is_little = true WHERE id = %s", (await child.api("/me"))["id"])
    assert await choices(page) == 3


async def test_continue_leads_to_a_match_that_waits_and_else_to_the_next_stop(new_page, visitor, rigging):
    await play_stop(visitor, rigging, ["red", "blue"], name=new_name())
    page = await as_visitor(await new_page(), visitor)
    await page.goto("/?back")
    await expect(page.locator("#continue")).to_have_attribute("href", "/journey/stops/slap/")

    match = await visitor.play_now()

    await expect(page.locator("#continue")).to_have_attribute("href", f"/matches/{match}/")


async def test_the_invitation_is_on_a_small_phones_first_screen(new_page):
    page = await new_page(SMALL)

    await open_table(page)

    await expect(page.locator("#code")).to_be_in_viewport(ratio=1)
    await expect(page.get_by_label("Invite link", exact=True)).to_be_in_viewport()


async def test_the_levels_of_a_quick_match_open_in_sight(new_page):
    page = await new_page(SMALL)
    await page.goto("/")

    await page.get_by_text("Quick match").tap()

    await expect(page.get_by_role("button", name="Easy")).to_be_in_viewport(ratio=0.9)
