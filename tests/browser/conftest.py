import pytest
from playwright.async_api import async_playwright

from tests.support.browser import PHONE, QUIET, find_chromium


@pytest.fixture(scope="session")
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        yield browser
        await browser.close()


@pytest.fixture
async def new_page(chromium, server):
    """Each page is another person's browser. A script error or a blocked resource fails the test."""
    contexts, problems = [], []

    async def open_one(device=PHONE, **options):
        context = await chromium.new_context(**{"base_url": server.url, **device, **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
        return await context.new_page()

    yield open_one
    for context in contexts:
        await context.close()
    assert problems == []
