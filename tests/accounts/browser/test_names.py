import re

from playwright.async_api import expect

from tests.support import workbooks
from tests.support.browser import DESKTOP, as_visitor, at_the_table, card, open_table, take_a_seat
from tests.support.school import School

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


async def test_a_teacher_corrects_the_reading_of_a_workbook_and_takes_a_guest_in(new_page, new_visitor):
    school = await School.founded(new_visitor, 1)
    teacher, guest = await as_visitor(await new_page(DESKTOP), school.teacher), await new_page()
    await teacher.goto(f"{school.path}children/")
    file = teacher.get_by_label("Or choose a spreadsheet")
    await file.set_input_files({"name": "big.xlsx", "mimeType": XLSX, "buffer": bytes(2**20 + 1)})
    await expect(teacher.get_by_role("alert")).to_contain_text("over 1 MiB")
    book = workbooks.xlsx({"3B": [["Name"], ["Nagy Ilka"], ["Kiss Bence"]]})
    await file.set_input_files({"name": "3B.xlsx", "mimeType": XLSX, "buffer": book})
    await teacher.get_by_role("button", name="Add the children").click()
    await teacher.get_by_role("button", name="Ilka", exact=True).click()
    await expect(teacher.locator(".new-names li")).to_have_text(["Ilka", "Bence"])
    await teacher.get_by_role("button", name="Make the accounts").click()
    await expect(teacher.locator(".login-cards .name")).to_have_text(["Ilka", "Bence"])
    await teacher.go_back()  # To a page that answered a form.
    await expect(teacher.get_by_role("button", name="Add the children")).to_be_visible()

    await open_table(guest)
    await guest.goto("/me/")
    await guest.get_by_role("link", name="Join a family or class").tap()
    await guest.get_by_role("button", name="Show my code").tap()
    await teacher.goto(f"{school.path}guest/")
    await teacher.get_by_label("The code").fill(await guest.locator("#guest-code").inner_text())
    await teacher.keyboard.press("Enter")
    await teacher.get_by_label("Their name in this group").fill("Nell")
    await teacher.keyboard.press("Enter")

    await expect(teacher.locator(".login-cards strong")).to_have_text("Nell")
    await expect(guest.get_by_text("You are in Class 3B now")).to_be_visible()


async def test_a_right_to_left_name_stays_in_its_place_and_is_not_translated(new_page, rigging):
    host, friend = await new_page(), await new_page()
    match, invite = await open_table(host, seats=2, name="مريم 7")
    await take_a_seat(friend, invite)
    await rigging.deal(match, "red", ["red green", "blue blue"])
    await at_the_table(friend)
    await at_the_table(host)

    await card(host, "red").tap()

    await expect(friend.locator("#caption")).to_have_text("مريم 7 played Red.")
    await expect(friend.locator("#caption bdi[translate=no]")).to_have_text("مريم 7")
    await expect(friend.locator(".name bdi[translate=no]").filter(has_text=re.compile("مريم"))).to_have_count(
        1
    )


async def test_a_typed_name_follows_a_newcomer_until_it_is_sent(new_page):
    page = await new_page()
    await page.goto("/")
    await page.get_by_text("Quick match").tap()
    await page.get_by_label("Your name").fill("Wanderer")

    await page.goto("/new/")

    await expect(page.get_by_label("Your name")).to_have_value("Wanderer")
    await page.get_by_label("Your name").press("Enter")
    await page.wait_for_url("**/matches/*/")
    await page.context.clear_cookies()
    await page.goto("/")
    await expect(page.get_by_label("Your name")).not_to_have_value("Wanderer")
