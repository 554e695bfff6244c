"""Chromium, Firefox and WebKit behind one small interface, through Selenium."""

import asyncio
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException

from tests.support.browser import QUIET
from tests.support.client import eventually
from tests.support.fleet import program

WIDTH, HEIGHT = 820, 900
_SHOWN = """
    return [...document.querySelectorAll(arguments[0])]
        .filter((each) => each.getClientRects().length && each.textContent.includes(arguments[1]));
"""


def _needed(*names, package):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is missing. On Debian: apt install {package}"
    )


@contextmanager
def chromium(home):
    options = webdriver.ChromeOptions()
    options.binary_location = _needed("chromium", "chromium-browser", "google-chrome", package="chromium")
    for argument in ("--headless", "--no-sandbox", *QUIET):
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(home)})
    service = webdriver.ChromeService(_needed("chromedriver", package="chromium-driver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _needed("firefox-esr", "firefox", package="firefox-esr")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home))
    service = webdriver.FirefoxService(program("geckodriver", "geckodriver", "0"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """Its MiniBrowser has no headless mode, and saves downloads in its home."""
    path, screen = _needed("WebKitWebDriver", package="webkit2gtk-driver"), _needed("Xvfb", package="xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [screen, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            variables = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(home)}
            service = webdriver.WebKitGTKService(path, env=variables)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class Browser:
    """Selenium blocks, and the tests' proxy and programs need the event loop meanwhile."""

    def __init__(self, driver, home, url):
        self.driver, self.home, self.url = driver, home, url

    async def open(self, path):
        await asyncio.to_thread(self.driver.get, self.url + path)

    async def run(self, script, *arguments):
        return await asyncio.to_thread(self.driver.execute_script, script, *arguments)

    async def find(self, selector, text=""):
        """Waits until one is shown."""
        return await self._once_shown(selector, text, lambda element: None)

    async def click(self, selector, text=""):
        await self._once_shown(selector, text, lambda element: element.click())

    async def type(self, selector, words):
        await self._once_shown(selector, "", lambda element: (element.clear(), element.send_keys(words)))

    async def painted(self):
        """A slap is timed from the cue's paint, which is slow without a graphics card."""
        script = "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0])))"
        await asyncio.to_thread(self.driver.execute_async_script, script)

    async def log_in_as(self, visitor):
        await self.open("/privacy/")
        for name, value in visitor.cookies.items():
            await asyncio.to_thread(self.driver.add_cookie, {"name": name, "value": value, "path": "/"})

    async def look(self, name):
        """Nothing may be wider than the window. With SCREENSHOTS set, it saves one in that folder."""
        assert await self.run("return document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            await asyncio.to_thread(self.driver.save_screenshot, f"{folder}/{name}-{self.driver.name}.png")

    async def _once_shown(self, selector, text, act):
        errors = []

        def attempt():
            try:
                for element in (self.driver.execute_script(_SHOWN, selector, text) or [])[:1]:
                    act(element)
                    return element
            except WebDriverException as error:  # The page is changing.
                errors.append(error.msg)

        try:
            return await eventually(lambda: asyncio.to_thread(attempt), 20)
        except (AssertionError, TimeoutError):
            page = await self.run("return document.querySelector('main').innerText")
            raise AssertionError(f"No {selector} with {text!r} in {page!r}. {errors[-1:]}") from None
