import asyncio
from contextlib import suppress

import pytest
from playwright.async_api import async_playwright

from tests.support.browser import PHONE, QUIET, at_the_table, find_chromium, find_light_chromium, take_a_seat
from tests.support.proxy import Proxy


async def close(browser_or_context):
    """Chromium now and then never answers, which would hang the whole run."""
    with suppress(TimeoutError):
        await asyncio.wait_for(browser_or_context.close(), 15)


@pytest.fixture(scope="session")
async def playwright():
    async with async_playwright() as running:
        yield running


@pytest.fixture(scope="session")
async def chromium(playwright):
    browser = await playwright.chromium.launch(executable_path=find_light_chromium(playwright), args=QUIET)
    yield browser
    await close(browser)


@pytest.fixture
async def whole_chromium(playwright):
    """For what the headless shell lacks, such as installing an app and asking for its icon."""
    browser = await playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
    yield browser
    await close(browser)


@pytest.fixture
async def new_page(chromium, server):
    """Each page is another person's browser. A script error or a blocked resource fails the test.

    Animations take a quarter of a test's CPU, so a test has to ask for them.
    """
    contexts, problems = [], []

    async def open_one(device=PHONE, browser=chromium, **options):
        context = await browser.new_context(
            **{"base_url": server.url, "reduced_motion": "reduce", **device, **options}
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
        return await context.new_page()

    yield open_one
    for context in contexts:
        await close(context)
    assert problems == []


@pytest.fixture
def seat_with(rigging, anyone):
    """Puts a page in the last people's seat of a match with a fixed deal. Programs have the seats before it."""

    async def seat(page, top, hands, *, draw="", bots=(), link="socket", name=None, **options):
        match, programs = await anyone.table(
            len(hands) - len(bots) - 1, start=False, seats=len(hands), **options
        )
        await take_a_seat(page, f"/join/{(await programs[0].view(match))['code']}/", name)
        for level in bots:
            await programs[0].post(f"/matches/{match}/bots", {"level": level})
        await rigging.deal(match, top, hands, draw=draw, rules=options.get("rules"))
        await at_the_table(page, link)
        for program in programs:
            await program.view(match)
        return match, programs

    return seat


@pytest.fixture
async def proxy(server):
    async with Proxy(server.port) as running:
        yield running


@pytest.fixture
async def slow_page(new_page, server):
    """Opens pages whose every request takes 400 ms."""
    async with Proxy(server.port, round_trip_ms=400) as slow:

        async def open_one(*device, **options):
            page = await new_page(*device, base_url=slow.url, **options)
            page.proxy = slow
            return page

        yield open_one
