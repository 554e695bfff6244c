"""Finds a Chromium, and plays by clicking."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Error, expect

from tests.support.client import new_name

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
SMALL = {**PHONE, "viewport": {"width": 320, "height": 568}}
SIDEWAYS = {**PHONE, "viewport": {"width": 568, "height": 320}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_UNWANTED_FEATURES = [
    # The address bar's hidden pages would cost most of a second of CPU for each new context.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton",
    "SpareRendererForSitePerProcess",
    # Our flag replaces Playwright's, which turns these off.
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter",
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,Translate",
]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
]
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)

expect.set_options(timeout=15_000)


def find_chromium(playwright):
    """The one named in CHROMIUM, else the system's, else Playwright's own, else Debian's."""
    own = playwright.chromium.executable_path
    if found := next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_NAMES, own))), None):
        return found
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    if not Path(own).exists() and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run("apt-get update -qq && apt-get install -y -qq chromium", shell=True, check=False)
    found = shutil.which(own) or shutil.which("chromium")
    assert found, "No Chromium could be obtained. Install one, or name one in CHROMIUM."
    return found


def find_light_chromium(playwright):
    """Its headless shell, where the system has one, takes about half the CPU."""
    return (not os.environ.get("CHROMIUM") and shutil.which("chromium-headless-shell")) or find_chromium(
        playwright
    )


async def open_table(page, seats=4, name=None, **choices):
    """Opens a table as a new guest. Gives the match's id and the invite link."""
    await page.goto("/new/")
    if await page.get_by_label("Your name").count():
        await page.get_by_label("Your name").fill(name or new_name())
    await page.get_by_role("button", name="Open the table").click()
    invite = await page.get_by_label("Invite link", exact=True).input_value()
    room = page.url
    if choices := choices | ({} if seats == 4 else {"seats": seats}):
        await page.wait_for_load_state()
        for field, value in choices.items():
            choice = page.locator(f"#set-{field}-{value}")
            await choice.dispatch_event("click")  # It is inside a fold.
            await expect(choice).to_have_attribute("aria-pressed", "true")
        await page.goto(room)
    return room.split("/")[-2], invite


async def quick_match(page):
    """From the home page."""
    await page.locator("#quick summary").click()
    await page.get_by_role("button", name="Easy").click()


async def take_a_seat(page, invite, name=None):
    await page.goto(invite)
    await page.get_by_label("Your name").fill(name or new_name())
    await page.get_by_role("button", name="Take a seat").click()
    await expect(page.get_by_role("heading", name="Waiting room")).to_be_visible()


async def at_the_table(page, link="socket"):
    await expect(page.locator("#table")).to_have_attribute("data-link", link)


def card(page, code):
    return page.locator(f".stack[data-card={code}]")


_NEXT_TARGET = """() => {
    const wanted = ['#rematch', '#slap:not([hidden])', '.pick', '.choice',
                    '.stack[aria-disabled=false]', '#draw[aria-disabled=false]'];
    const found = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
    const box = found?.getBoundingClientRect();
    return found && [found.id, box.x + box.width / 2, box.y + box.height / 2];
}"""


async def click_to_the_end(page):
    """Clicks whatever the table offers, with a real pointer, until the result shows. Counts its slaps."""
    slaps = 0
    while True:
        with suppress(Error):  # The page reloads to show the result.
            name, x, y = await (await page.wait_for_function(_NEXT_TARGET, timeout=0)).json_value()
            if name == "rematch":
                return slaps
            if name == "slap":
                slaps += 1
                await asyncio.sleep(0.15)
            await page.mouse.click(x, y)
        assert not page.is_closed()


async def at_version(page, version):
    await expect(page.locator("#table")).to_have_attribute("data-version", str(version))


async def as_visitor(page, visitor):
    """Gives the browser the login of a scripted visitor."""
    await page.goto("/healthz")
    await page.context.add_cookies(
        [{"name": name, "value": value, "url": page.url} for name, value in visitor.cookies.items()]
    )
    return page


async def tap_twice(page, locator):
    """On a `slow_page`. The second tap comes after the server has the first, and before its answer."""
    await page.wait_for_load_state()
    await locator.scroll_into_view_if_needed()
    box, taps = await locator.bounding_box(), []
    page.proxy.answers_posts.clear()
    for pause in (0.3, 0):
        async with page.expect_request(lambda request: request.method == "POST"):
            tap = page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            taps.append(asyncio.create_task(tap))
        await asyncio.sleep(pause)
    page.proxy.answers_posts.set()
    await asyncio.gather(*taps)


async def settled(page):
    """After a press, whether its answer is a new document or is drawn in place."""
    await page.wait_for_load_state()
    await expect(page.locator(".is-sending")).to_have_count(0)
