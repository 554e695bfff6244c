"""Walks every page and table state: axe must find nothing, all must fit at every size, and no English shows."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from games.puzzles import collection
from tests.support import layout
from tests.support.browser import SMALL, as_visitor, at_the_table, at_version, card, settled
from tests.support.client import new_name
from tests.support.forms import PASSWORD
from tests.support.inspector import LANGUAGE, Inspector
from tests.support.school import School
from tests.support.solo import TWO_TAPS, play_stop


@pytest.fixture
async def inspector(new_page, server):
    made = Inspector(await new_page(SMALL, locale=LANGUAGE))
    # Some versions of Chromium leave an emulated locale out of a socket's handshake.
    await choose_language(made.page, server)
    yield made
    assert made.faults == [], "\n".join(map(str, made.faults))


async def choose_language(page, server):
    await page.context.add_cookies([{"name": "django_language", "value": LANGUAGE, "url": server.url}])


async def sign_up(inspector):
    await inspector.page.goto("/accounts/signup/")
    await inspector.page.fill("[name=username]", new_name())
    await inspector.page.fill("[name=password1]", PASSWORD)
    await inspector.press("main .primary")


async def test_pages(inspector):
    page = inspector.page
    for path in (
        "/",
        "/rules/",
        "/learn/",
        "/practice/",
        "/new/",
        "/leaderboard/",
        "/privacy/",
        "/help/first-evening/",
        "/help/first-lesson/",
        "/accounts/recover/",
        "/join/?code=X",
        "/offline/",
        "/nothing/",
    ):
        await inspector.look(path)
    for path, fields in [
        ("/accounts/login/", ["login", "password"]),
        ("/accounts/signup/", ["username", "password1"]),
    ]:
        await page.goto(path)
        for field, value in zip(fields, ["!!", "123456"], strict=True):
            await page.fill(f"[name={field}]", value)
        await inspector.press("main .primary")
    await sign_up(inspector)
    for path in (
        "/matches/",
        "/notices/",
        "/accounts/password/change/",
        "/accounts/email/",
        "/me/",
        "/me/devices/",
        "/me/tokens/",
        "/me/people/",
        "/me/delete/",
        "/me/recovery/",
        "/accounts/logout/",
    ):
        await inspector.look(path)
    await inspector.press(".who summary")


async def test_signing_up_beside_a_guest(inspector):
    await inspector.page.goto("/who/")
    await inspector.page.fill("[name=name]", new_name())
    await inspector.press("main .primary")

    await inspector.look("/accounts/signup/")


async def test_group_pages(inspector, new_page):
    page = inspector.page
    await sign_up(inspector)
    await inspector.look("/groups/")
    await page.fill("[name=name]", "Դասարան")
    await inspector.press("main form button")
    group = page.url
    await inspector.press("main .primary")
    await page.fill("[name=pasted]", "\n".join(["First name", *[new_name()] * 2]))
    for _ in ("the preview", "the cards"):
        await inspector.press("main .primary")
    await page.goto(group)
    await inspector.press("[name=role]")
    await inspector.press(".roll a")
    child = page.url
    await inspector.look(f"{child}delete/")
    await page.goto(group)
    await inspector.press("[action$='/lesson/begin/'] button")
    inspector.page = await new_page(SMALL, locale=await page.evaluate("navigator.language"))
    await inspector.look(f"/join/{await page.locator('#code').inner_text()}/")
    await inspector.press("[name=child]")
    inspector.page = page
    await page.click("#own-screen")
    await inspector.press("#learn")
    await page.click("#deal")
    await settled(page)
    await inspector.press("#options summary")
    await inspector.press("#ending-the-lesson summary")
    await inspector.press("#end")
    for path in ("apart/", "puzzles/", "term/"):
        await inspector.look(f"{group}{path}")
    await inspector.look(f"{child}report/")
    await inspector.look(f"/leaderboard/?group={group.split('/')[-2]}")


async def test_a_teachers_year(inspector, new_visitor):
    school = await School.founded(new_visitor, 2)
    page = await as_visitor(inspector.page, school.teacher)
    await inspector.look("/?back")
    for path in ("needs/", "settings/", "new-year/", "delete/"):
        await inspector.look(f"{school.path}{path}")
    await page.goto(f"{school.path}substitutes/")
    await inspector.press("main .primary")
    await inspector.look(await page.input_value(".copyable input"))
    await school.teacher.submit(f"{school.path}delete/")
    await inspector.look(school.path)


async def test_a_familys_pages(inspector, new_visitor):
    family = await School.founded(new_visitor, 1)
    await family.teacher.submit(f"{family.path}settings/", name="Ընտանիք", is_family="on")
    page = await as_visitor(inspector.page, family.teacher)
    await inspector.look(family.path)
    await inspector.look(link := await page.input_value("#table-link"))
    await (await family.child()).submit(urlsplit(link).path)
    await inspector.look("/?back")
    await page.goto(family.path)
    await page.click(".roll a")
    await inspector.press("[action^='/hand-back/'] button")


async def test_large_print_and_high_contrast(inspector, rigging):
    page = inspector.page
    await sign_up(inspector)
    await page.goto("/me/")
    for name in ("has_large_print", "has_high_contrast"):
        await page.check(f"[name={name}]")
    await inspector.press("main .primary")
    await inspector.look("/?back")
    await page.goto("/new/")
    await inspector.press("main .primary")
    for _ in range(3):
        await page.click("#easy")
        await settled(page)
    await rigging.deal(page.url.split("/")[-2], "red", ["swap red blue purple green", *["red red red"] * 3])
    await at_the_table(page)
    await inspector.look()
    await inspector.press(".stack[data-card=swap]")
    await inspector.press(".pick")


async def test_table_states(inspector, anyone, rigging):
    page = inspector.page
    await sign_up(inspector)
    await page.goto("/new/")
    await inspector.press("main .primary")
    match, friend = page.url.split("/")[-2], await anyone.guest()
    await friend.post("/join", {"code": await page.locator("#code").inner_text()})
    await page.locator("#third").wait_for()
    await inspector.press("#easy")
    await inspector.press("#arrange > summary")
    rigging.change(match, "bot_delay_ms = 0, live_turn_seconds = NULL")
    await rigging.deal(
        match, "red", ["swap red-super red red", "red-slap red green green", "red red purple purple"]
    )
    await at_the_table(page)
    await inspector.look()
    for opener in ("#open-menu", "#open-phrases", ".stack[data-card=red-super]", ".stack[data-card=swap]"):
        await inspector.press(opener)
        await page.keyboard.press("Escape")
    await card(page, "swap").click()
    await inspector.press(".pick")
    await page.keyboard.press("Escape")
    await card(page, "red").click()
    await at_version(page, 1)
    await friend.act(match, 1, {"type": "play", "card": "red-slap"})
    await expect(page.locator("#slap")).to_be_visible()
    await inspector.look()
    await page.keyboard.press("Space")
    await at_version(page, 4)
    await inspector.press("#open-log")
    await page.keyboard.press("Escape")
    await page.click("#open-menu")
    await page.locator("#host-controls button").last.click()
    for control in ("#my-controls button:first-child", "#my-controls button:last-child"):
        await inspector.press(control)
        await page.keyboard.press("Escape")
    await inspector.look("/")

    await page.goto("/new/")
    await page.locator("main .primary").click()
    await page.click("#easy")
    await rigging.deal(page.url.split("/")[-2], "red", ["red", "green green"])
    await card(page, "red").click()
    await page.locator("#rematch").wait_for()
    await inspector.look()
    ended = page.url
    for path in ("/matches/?pace=live", f"{ended}replay/", f"{ended}replay/?seat=all&move=1"):
        await inspector.look(path)
    await inspector.press("#open-story")
    await inspector.look(f"/players/{(await (await page.request.get('/api/v1/me')).json())['name']}/")


async def test_journey_and_puzzles(inspector, visitor, rigging):
    page, (puzzle, wrong, *_) = inspector.page, TWO_TAPS
    lost = await play_stop(visitor, rigging, ["red red-slap", "red"], name=new_name())
    await as_visitor(page, visitor)
    for path in (lost.path, "/journey/", "/journey/stops/swap/", "/journey/prizes/", "/puzzles/", "/?back"):
        await inspector.look(path)
    await inspector.press("#quick summary")
    most_cards = max(collection.all_puzzles(), key=lambda each: (len(each.hands), len(each.draw_pile)))
    await inspector.look(f"/puzzles/{most_cards.id}/")
    await page.goto(f"/puzzles/{puzzle}/")
    await card(page, wrong).click()
    await expect(page.locator("#retry")).to_be_focused()
    await inspector.look()


async def test_shared_screens(inspector, rigging):
    page = inspector.page
    await inspector.look("/tv/")
    for _ in range(2):
        await page.goto("/who/")
        await page.fill("[name=name]", new_name())
        await inspector.press("main .primary")
    await inspector.look("/who/")
    await page.goto("/new/")
    await inspector.press("main .primary")
    await inspector.press("[action$='/seat/'] button")
    await inspector.press("#easy")
    await rigging.deal(page.url.split("/")[-2], "red", ["red green", "blue blue", "green green"])
    await expect(page.locator(".seat")).to_have_count(3)
    await expect(page.locator("#lift")).to_be_visible()
    await inspector.look()
    await inspector.look("/tv/pair/")


async def test_tournament_pages(inspector, anyone):
    page = inspector.page
    await sign_up(inspector)
    await inspector.look("/tournaments/new/")
    await page.locator("[name=rounds][value='1']").check()
    await page.locator("main .primary").click()
    programs = [await anyone.guest() for _ in range(4)]
    for program in programs:
        await program.post("/tournaments/join", {"code": await page.locator("#code").inner_text()})
    tournament = page.url.removesuffix("board/")
    await expect(page.locator("#who-is-here")).to_contain_text("4")
    await inspector.look()
    await page.click("#deal")
    await expect(page.locator("#deal")).to_be_disabled()
    for program in programs:
        await program.view((await page.locator("#tables a").get_attribute("href")).split("/")[2])
    await page.click("#finish")
    await page.locator(".next-tables").wait_for()
    await inspector.look()
    await page.click("#ending summary")
    await inspector.press("#end-tournament")
    for path in (f"{tournament}certificates/", f"{tournament}tables/"):
        await inspector.look(path)


async def test_ten_seats_with_long_names_and_every_offer(inspector, anyone, rigging):
    page = inspector.page
    await sign_up(inspector)
    await page.goto("/new/")
    await page.locator("main .primary").click()
    await page.click("#arrange > summary")
    await inspector.press("#set-seats-10")
    match, code = page.url.split("/")[-2], await page.locator("#code").inner_text()
    for _ in range(9):
        await (await anyone.guest()).post("/join", {"code": code})
    rigging.change(match, "live_turn_seconds = NULL, waiting_since = now()")
    await rigging.deal(match, "red", ["red swap blue", *["purple blue green"] * 9])
    await at_the_table(page)
    assert (
        len(
            set(
                await page.locator(".seat .avatar").evaluate_all("(all) => all.map((each) => each.innerHTML)")
            )
        )
        == 10
    )
    await inspector.press(".stack[data-card=swap]")
    await page.keyboard.press("Escape")
    await card(page, "red").click()
    await expect(page.locator("#offer")).to_be_visible()
    await inspector.look()
    await page.click("#open-menu")
    await inspector.press("#menu details:last-child summary")
    await page.locator("#host-controls button").last.click()
    await expect(page.locator("#my-controls button")).to_have_count(2)
    await inspector.look()


@pytest.mark.parametrize("seats", [4, 8])
async def test_the_longest_colours_name_fits_between_the_side_seats(new_page, seat_with, server, seats):
    page = await new_page(SMALL)
    await seat_with(page, "purple", ["purple green"] * seats)
    await choose_language(page, server)
    await page.reload()
    await at_the_table(page)
    assert await layout.faults(page, layout.SIZES) == []


@pytest.mark.parametrize("rules", [{}, {"swap_any_time": True}], ids=["plain", "beside the house rules"])
async def test_the_longest_caption_fits(new_page, seat_with, server, rules):
    page = await new_page(SMALL)
    match, (first, second) = await seat_with(page, "red", ["swap red red", "red red", "red red"], rules=rules)
    await choose_language(page, server)
    await page.reload()
    await at_the_table(page)
    await first.act(match, 0, {"type": "play", "card": "swap", "target": 1, "color": "purple"})
    await expect(page.locator("#caption")).to_contain_text(second.name)
    assert await layout.faults(page, layout.SIZES) == []
