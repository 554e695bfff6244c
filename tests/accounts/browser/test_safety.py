from playwright.async_api import expect

from tests.support.browser import DESKTOP, at_the_table, at_version, card, open_table, take_a_seat
from tests.support.client import new_name
from tests.support.forms import PASSWORD


async def test_a_child_reports_a_moderator_warns_then_bans_and_the_others_play_on(
    new_page, rigging, administrator
):
    child, offender, moderator, name = await new_page(), await new_page(), await new_page(DESKTOP), new_name()
    match, invite = await open_table(child, turn_seconds=0)
    await take_a_seat(offender, invite, name)
    await child.get_by_role("button", name="Easy").click()
    await rigging.deal(match, "red", ["red red blue", "red green green", "red purple purple"])
    await at_the_table(offender)
    await offender.get_by_role("button", name="Menu").tap()
    await offender.get_by_label("Show what others say").tap()
    await moderator.goto("/admin/")
    await moderator.get_by_label("Name").fill(administrator)
    await moderator.get_by_label("Password").fill(PASSWORD)
    await moderator.get_by_role("button", name="Log in").click()
    await child.get_by_role("button", name="Menu").tap()
    await child.get_by_text("Report a player").tap()

    async def report_and_decide(reason, decision):
        await child.get_by_role("button", name=reason).tap()
        await expect(child.get_by_text("A grown-up will look at it")).to_be_in_viewport()
        await moderator.goto("/admin/")
        await moderator.get_by_role("link", name=f"{name}: {reason}").click()
        await moderator.get_by_role("button", name=decision, exact=True).click()

    await report_and_decide("Being unkind", "Warn")
    await expect(offender.get_by_text("This is a warning")).to_be_visible()
    await offender.reload()
    await offender.get_by_role("button", name="I understand").tap()
    await at_the_table(offender)
    await report_and_decide("Cheating", "Ban them")

    await expect(offender.get_by_text("You cannot play here any more.")).to_be_visible()
    await child.keyboard.press("Escape")
    await card(child, "red").tap()
    await at_version(child, 3)
