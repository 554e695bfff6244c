"""What a child's browser costs the server, on plain HTTP with no service worker."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import at_the_table, quick_match
from tests.support.client import eventually
from tests.support.proxy import Proxy
from tests.support.school import School
from tests.support.scripted_browser import ScriptedBrowser, come_in


@pytest.fixture
async def page(whole_chromium, new_page, proxy):
    return await new_page(browser=whole_chromium, base_url=proxy.url, service_workers="block")


async def until_sockets(proxy, count):
    async def has_them():
        return sum(" /ws/" in request for request in proxy.requests) >= count

    await eventually(has_them)


def kinds(requests):
    """Without the parts that differ between two children. Only a slow socket brings a call with it."""
    requests = [
        each for each in requests if "/backs/" not in each
    ]  # A style sheet asks for a prize's picture.
    return sorted(re.sub(r"matches/\w+", "matches/ID", each) for each in requests if "/api/" not in each)


async def test_a_newcomers_first_table_takes_few_requests_and_its_files_are_kept_for_good(page, proxy):
    answers = []
    page.on("response", lambda response: answers.append(response))

    await page.goto("/")
    await quick_match(page)
    await at_the_table(page)

    assert len(proxy.requests) <= 9, proxy.requests
    files = [each.headers for each in answers if each.url.endswith((".js", ".css"))]
    assert {(each["content-encoding"], "immutable" in each["cache-control"]) for each in files} == {
        ("gzip", True)
    }


async def test_a_child_waits_in_silence_and_the_benchmarks_browser_asks_for_what_chromium_does(
    page, proxy, new_visitor, server
):
    school = await School.founded(new_visitor, 2)
    await school.begin_lesson()
    real, scripted = school.passwords
    await page.clock.install()
    await page.goto("/")
    await page.get_by_role("link", name="Join with a code").tap()
    await page.get_by_role("textbox").fill(school.code)
    await page.keyboard.press("Enter")
    async with page.expect_websocket() as opening:
        await page.get_by_role("button", name=real).tap()
    socket = await opening.value
    async with Proxy(server.port) as beside, ScriptedBrowser(beside.url) as browser:
        await come_in(browser, school.code, scripted)
        await until_sockets(beside, 1)
        await until_sockets(proxy, 1)
        before = len(proxy.requests)

        for _ping in range(3):
            async with socket.expect_event("framereceived", lambda frame: "pong" in frame):
                await page.clock.fast_forward(8500)
        assert len(proxy.requests) == before

        await school.lesson("deal", deals_seen=0)
        await expect(page.locator("#hand .stack").first).to_be_visible()
        await browser.arrivals.get()
        await at_the_table(page)
        assert proxy.requests[before:] == []
        await school.lesson("finish")
        await expect(page.locator("#in-lesson")).to_be_visible()

        async def has_the_result():
            return 'id="in-lesson"' in browser.page.text

        await eventually(has_the_result)

    assert kinds(beside.requests) == kinds(proxy.requests)
