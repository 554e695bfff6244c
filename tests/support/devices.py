"""The players of a visitor's browser."""

import re

from tests.support.client import new_name


async def add_guest(browser, name=None):
    """They become the current player only if there is none."""
    if "csrftoken" not in browser.cookies:
        await browser.open("/")
    return (await browser.api("/device/players", {"name": name or new_name()}))["id"]


async def on_the_device(browser):
    return [each["id"] for each in (await browser.api("/device/players"))["items"]]


async def current(browser):
    return (await browser.api("/me")).get("id")


async def tap_face(browser, player):
    return await browser.submit("/who/switch/", player=player)


def secret_on(page):
    return re.search(r'class="secret"[^>]*>([^<]+)', page.text)[1]
