"""Each button is tapped twice on a slow line, so that the browser sends it twice and drops the first answer."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, as_visitor, at_the_table, open_table, quick_match, tap_twice
from tests.support.client import new_name, react
from tests.support.forms import PASSWORD
from tests.support.school import School


async def press_twice(page, name):
    await tap_twice(page, page.get_by_role("button", name=name, exact=True))


async def is_logged_in_as(page, name):
    await page.goto("/rules/")
    await expect(page.locator(".who summary")).to_have_text(name)


def seats_of(rigging, name):
    query = "SELECT match_id FROM matches_seat JOIN accounts_player player ON player.id = player_id WHERE name = %s"
    return [match for (match,) in rigging.sql(query, name)]


@pytest.mark.parametrize(
    ("path", "button"), [("/", "Easy"), ("/new/", "Open the table"), ("/journey/stops/swap/", "Play")]
)
async def test_a_newcomer_becomes_one_player_with_one_match(slow_page, rigging, path, button):
    page, name = await slow_page(), new_name()
    await page.goto(path)
    if path == "/":
        await page.get_by_text("Quick match").tap()
    await page.get_by_label("Your name").fill(name)

    await press_twice(page, button)

    await page.wait_for_url("**/matches/*/")
    assert seats_of(rigging, name) == [page.url.split("/")[-2]]
    await is_logged_in_as(page, name)


async def test_a_newcomer_signs_up_once_and_gets_a_code_that_works(slow_page, visitor):
    page, name = await slow_page(), new_name()
    await page.goto("/accounts/signup/")
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)

    await press_twice(page, "Sign up")

    code = await page.locator("#recovery-code").inner_text()
    await is_logged_in_as(page, name)
    recovered = await visitor.submit("/accounts/recover/", name=name, code=code, password="a brand new one")
    assert recovered.path == "/me/recovery/"


async def test_a_newcomer_takes_one_seat(slow_page, anyone):
    match, (host,) = await anyone.table(1, start=False, seats=2)
    page, name = await slow_page(), new_name()
    await page.goto(f"/join/{(await host.view(match))['code']}/")
    await page.get_by_label("Your name").fill(name)

    await press_twice(page, "Take a seat")

    await expect(page.get_by_role("listitem").filter(has_text=name)).to_contain_text("You")
    assert [seat["name"] for seat in (await host.view(match))["seats"]] == [host.name, name]


async def test_a_child_who_taps_their_name_twice_is_in_the_lesson(slow_page, new_visitor):
    school = await School.founded(new_visitor, 2)
    await school.begin_lesson()
    page, name = await slow_page(), next(iter(school.passwords))
    await page.goto(f"/join/{school.code}/")

    await press_twice(page, name)

    await expect(page.get_by_role("heading", name=f"Hello, {name}!")).to_be_visible()


async def test_login_cards_outlast_a_double_tap_a_reload_and_another_language(slow_page, new_visitor):
    school, names = await School.founded(new_visitor, 1), [new_name(), new_name()]
    page = await as_visitor(await slow_page(DESKTOP), school.teacher)
    await page.goto(f"{school.path}children/")
    await page.get_by_label("Paste their names").fill("\n".join(["First name", *names]))

    await press_twice(page, "Add the children")

    await expect(page.locator(".login-cards .name")).to_have_text(names)
    passwords = await page.locator(".password").all_inner_texts()
    await page.reload()
    await page.get_by_role("button", name="Հայերեն").click()
    await expect(page.locator("html")).to_have_attribute("lang", "hy")
    await expect(page.locator(".password")).to_have_text(passwords)
    for card in zip(names, passwords, strict=True):
        assert (await (await new_visitor()).log_in(*card)).path == "/"


async def test_the_host_adds_one_bot_and_removes_one_player(slow_page, anyone):
    page = await slow_page()
    match, invite = await open_table(page, seats=6)
    first, second = await anyone.guest(), await anyone.guest()
    for player in (first, second):
        await player.post("/join", {"code": invite.split("/")[-2]})
    await expect(page.get_by_text(second.name)).to_have_count(2)

    await press_twice(page, f"Remove {first.name}")
    await expect(page.get_by_text(first.name)).to_have_count(0)
    await press_twice(page, "Easy")
    await expect(page.get_by_text("Easy bot")).to_have_count(1)

    seats = (await second.view(match))["seats"]
    assert [(seat["player"], seat["bot"]) for seat in seats[1:]] == [(second.id, None), (None, "easy")]


async def test_yes_leave_leads_home(slow_page):
    page = await slow_page()
    await page.goto("/")
    await quick_match(page)
    await at_the_table(page)
    await page.get_by_role("button", name="Menu").tap()
    await page.locator("#menu").get_by_text("Leave the match").tap()
    await react(400)  # The next button comes up under the finger.

    await page.get_by_role("button", name="Yes, leave").tap()

    await expect(page).to_have_url(re.compile(r":\d+/$"))
    await expect(page.get_by_text("Quick match")).to_be_visible()


async def test_a_fold_that_is_tapped_twice_stays_open(new_page):
    page = await new_page(DESKTOP)
    await page.goto("/new/")
    await page.get_by_label("Your name").fill(new_name())
    await page.get_by_role("button", name="Open the table").click()
    await page.wait_for_url("**/matches/*/")
    await page.wait_for_load_state()
    fold = page.locator("summary", has_text="Change the table")

    await fold.dblclick(delay=20)

    await expect(fold.locator("..")).to_have_attribute("open", "")
