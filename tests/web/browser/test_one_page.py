"""Waiting, playing and the result share one document and one socket."""

import re

from playwright.async_api import expect

from tests.support.browser import DESKTOP, as_visitor, at_the_table, card, open_table, take_a_seat
from tests.support.client import eventually
from tests.support.school import another_child


def loads_and_sockets(page):
    seen = []
    page.on("domcontentloaded", lambda _page: seen.append("document"))
    page.on("websocket", lambda _socket: seen.append("socket"))
    return seen


async def test_a_child_keeps_them_from_the_wait_to_the_podium(championship_of, new_page):
    school = await championship_of(3)
    pupils = [await school.tap_a_name() for _ in range(3)]
    page = await as_visitor(await new_page(), pupils[0])
    seen = loads_and_sockets(page)
    await page.goto("/lesson/")
    await expect(page.get_by_text("Wait here for the first deal")).to_be_visible()

    for deal in range(2):
        await school.press("deal", deals_seen=deal)
        await at_the_table(page)
        await expect(page).to_have_url(re.compile("/matches/"))
        await expect(page.locator("#mute")).to_have_attribute("aria-pressed", ["true", "false"][deal])
        async with page.expect_response("**/me/switches"):
            await page.locator("#mute").tap()
        for each in pupils[1:]:
            await each.api(page.url.partition(each.url)[2].rstrip("/"))
        await expect(page.locator("#prompt")).not_to_contain_text("Waiting for everyone")
        await school.press("finish")
        await expect(page.get_by_text(re.compile(r"You have \d+ point"))).to_be_visible()

    await expect(page.get_by_role("link", name="My certificate")).to_be_visible()
    assert seen == ["document", "socket"]


async def test_a_shared_tablet_is_dealt_again_and_no_listener_of_the_last_table_stays(lesson_of, new_page):
    school, (tablet,) = await lesson_of(1, absent=1)
    await another_child(tablet)
    page = await as_visitor(await new_page(DESKTOP), tablet)
    seen = loads_and_sockets(page)
    await page.goto("/lesson/")
    listeners = []

    for deal in range(3):
        before = page.url
        await school.lesson("deal", deals_seen=deal)
        await expect(page).not_to_have_url(before)
        await at_the_table(page)
        await expect(page.locator("#curtain")).to_be_visible()
        tools = await page.context.new_cdp_session(page)
        window = (await tools.send("Runtime.evaluate", {"expression": "window"}))["result"]["objectId"]
        found = await tools.send("DOMDebugger.getEventListeners", {"objectId": window})
        listeners.append(sum(each["type"] == "keydown" for each in found["listeners"]))

    assert len(set(listeners)) == 1
    assert seen == ["document", "socket"]


async def test_a_waiting_room_and_play_again_keep_them_too_and_back_is_true(new_page, rigging):
    host, friend = await new_page(), await new_page()
    match, invite = await open_table(host, seats=2)
    await take_a_seat(friend, invite)
    await expect(host.locator("#deal")).to_be_enabled()
    seen = [loads_and_sockets(each) for each in (host, friend)]

    await rigging.deal(match, "red", ["red", "green"])
    await at_the_table(host)
    await card(host, "red").tap()
    for each in (host, friend):
        await expect(each.get_by_role("button", name="Play again")).to_be_focused()
        await each.get_by_role("button", name="Play again").tap()
    for each in (host, friend):
        await at_the_table(each)

    assert host.url == friend.url
    assert match not in host.url
    assert ["document" in each or len(each) > 1 for each in seen] == [False, False]
    await host.go_back()
    await expect(host.get_by_role("heading", name="You won!")).to_be_visible()
    assert match in host.url


async def test_a_form_that_cannot_be_sent_says_so_and_works_later(new_page):
    host = await new_page()
    await open_table(host)

    await host.route("**/bot/", lambda route: route.abort(), times=1)
    await host.locator("#easy").tap()
    await expect(host.get_by_role("alert")).to_have_text("No connection. Try again.")
    await host.locator("#easy").press("Enter")

    await expect(host.locator("#deal")).to_be_enabled()
    await expect(host.locator("#easy")).to_be_focused()


async def test_the_deal_does_not_follow_a_press_that_failed(new_page):
    host, lost = await new_page(), []
    await open_table(host)
    await host.locator("#easy").tap()
    await expect(host.locator("#deal")).to_be_enabled()
    await host.route("**/bot/", lambda route: lost.append(route))

    async with host.expect_request("**/bot/"):
        await host.locator("#hard").press("Enter")
    await host.locator("#deal").press("Enter")
    await lost[0].abort()

    await expect(host.get_by_role("alert")).to_have_text("No connection. Try again.")
    await expect(host.locator("#room")).to_have_attribute("data-status", "waiting")
    await expect(host.locator(".is-sending")).to_have_count(0)


async def test_a_child_in_the_guided_game_is_dealt_in(lesson_of, new_page):
    school, (child,) = await lesson_of(1)
    page = await as_visitor(await new_page(), child)
    seen = loads_and_sockets(page)
    await page.goto("/learn/")

    async def is_listening():
        return "socket" in seen

    await eventually(is_listening)
    await school.lesson("deal", deals_seen=0)

    await at_the_table(page)
    assert seen == ["document", "socket"]
