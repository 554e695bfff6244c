"""Plays a family's evening, a lesson and an owner's round in the demo, and photographs each step."""

import base64
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import find_chromium
from tests.support.server import Server

HELP, MANUAL = Path("games/home/static/home/help"), Path("docs/pictures")
LANGUAGES = "hy", "ru", "es", "en"
PUPILS = ["Ana", "Ben", "Chloe", "Davit", "Eva", "Finn", "Gor", "Hana", "Ivan", "Julia", "Kofi", "Lena"]
NEXT_IN_THE_GUIDED_GAME = (
    "#slap:not([hidden]), .pick.guided, .choice.guided, .hand:not([inert]) .guided, #draw.guided"
)


class Studio:
    def __init__(self, browser: Browser, url: str, password: str) -> None:
        self._browser, self._url, self._password = browser, url, password

    def page(self, name: str = "") -> Page:
        """Another person's browser."""
        size: Any = {"width": 900, "height": 640}
        page = self._browser.new_context(
            base_url=self._url, viewport=size, reduced_motion="reduce"
        ).new_page()
        if name:
            page.goto("/accounts/login/")
            page.fill("[name=login]", name)
            page.fill("[name=password]", self._password)
            press(page, "main .primary")
        return page

    def for_the_help(
        self, name: str, page: Page, prepare: Callable[[Page], object] = lambda page: None
    ) -> None:
        for language in LANGUAGES:
            page.context.add_cookies([{"name": "django_language", "value": language, "url": self._url}])
            page.reload()
            prepare(page)
            photograph(page, HELP / f"{name}-{language}.webp")


def press(page: Page, selector: str) -> None:
    page.locator(selector).first.click()
    page.wait_for_timeout(900)


def photograph(page: Page, path: Path) -> None:
    page.wait_for_timeout(500)
    shot = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 70}
    )
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(base64.b64decode(shot["data"]))


def scrolling_to(selector: str) -> Callable[[Page], object]:
    return lambda page: page.locator(selector).evaluate(
        "(each) => scrollTo(0, each.getBoundingClientRect().top + scrollY - 24)"
    )


def filling_in(name: str, children: list[str], *, is_family: bool) -> Callable[[Page], None]:
    def fill(page: Page) -> None:
        page.fill("[name=name]", name)
        page.fill("[name=pasted]", "\n".join(children))
        page.set_checked("[name=is_family]", is_family)
        scrolling_to("h1")(page)

    return fill


def play_to_the_first_slap(page: Page) -> None:
    while not page.locator("#slap:not([hidden])").count():
        page.wait_for_selector(NEXT_IN_THE_GUIDED_GAME)
        page.wait_for_timeout(400)
        if not page.locator("#slap:not([hidden])").count():
            page.locator(NEXT_IN_THE_GUIDED_GAME).first.click(force=True)


def a_familys_evening(studio: Studio, parent: Page) -> None:
    parent.goto("/owner/")
    press(parent, "[name=wifi]")
    studio.for_the_help("wifi", parent, scrolling_to("#wifi"))
    parent.goto("/groups/")
    studio.for_the_help("family", parent, filling_in("The Otters", ["Mia", "Leo"], is_family=True))
    press(parent, "main form button:visible")
    parent.goto("/groups/")
    press(parent, ".match-row a")
    family, link = parent.url, parent.input_value("#table-link").partition(":8000")[2]
    for child in range(2):
        parent.goto(family)
        press(parent, f".roll a >> nth={child}")
        press(parent, "[action$='/here/'] button")

    child = studio.page()
    child.goto("/learn/")
    studio.for_the_help("slap", child, play_to_the_first_slap)
    child.click("#slap")
    photograph(child, MANUAL / "slap.webp")

    parent.goto(link)
    press(parent, "main .primary")
    studio.for_the_help("room", parent)
    grandma = studio.page()
    grandma.goto(link)
    grandma.fill("[name=name]", "Grandma")
    press(grandma, "main .primary")
    parent.goto(family)
    studio.for_the_help("visitor", parent)


def a_lesson(studio: Studio, teacher: Page) -> None:
    teacher.goto("/groups/")
    studio.for_the_help("class", teacher, filling_in("4B", PUPILS, is_family=False))
    press(teacher, "[name=starts_a_lesson]")
    code, board = teacher.inner_text("#code"), teacher.url
    pupils = [studio.page() for _ in range(8)]
    for pupil in pupils:
        pupil.goto(f"/join/{code}/")
        if pupil is pupils[0]:
            studio.for_the_help("names", pupil)
        press(pupil, "[name=child]")
    studio.for_the_help("code", teacher)
    press(teacher, "#deal")
    studio.for_the_help("board", teacher)
    teacher.goto(board.replace("/lesson/", "/needs/"))
    studio.for_the_help("needs", teacher)
    teacher.goto(board)
    press(teacher, "#ending-the-lesson summary")
    press(teacher, "#end")
    studio.for_the_help("praise", teacher)


def an_owners_round(owner: Page) -> None:
    owner.goto("/inbox/")
    photograph(owner, MANUAL / "inbox.webp")
    press(owner, "#inbox .primary")
    for name, path in [
        ("owner", "/owner/"),
        ("far-away", "/owner/far-away/"),
        ("log", "/admin/moderation/logentry/"),
    ]:
        owner.goto(path)
        photograph(owner, MANUAL / f"{name}.webp")


def write_the_walks() -> None:
    settings.configure(USE_I18N=False)
    from games.home.walks import WALKS  # Its words need the settings.

    for key, walk in WALKS.items():
        steps = (
            f"## {number}. {step.title}\n\n{step.text}\n\n![{step.title}](../{HELP}/{step.picture}-en.webp)\n"
            for number, step in enumerate(walk.steps, 1)
        )
        opening = (
            f"# {walk.title}\n\nThe site has this walk too, in each of its languages, at `/help/{key}/`.\n"
        )
        Path(f"docs/{key}.md").write_text("\n".join([opening, *steps]))


def main() -> None:
    write_the_walks()
    with (
        Server(None, command=(sys.executable, "-m", "tools.pictured_demo")) as demo,
        sync_playwright() as playwright,
    ):
        [password] = re.findall(r"with the password (\w+)", demo.output)
        studio = Studio(
            playwright.chromium.launch(executable_path=find_chromium(playwright)), demo.url, password
        )
        owner = studio.page("Demo Lion")
        a_familys_evening(studio, owner)
        an_owners_round(owner)
        a_lesson(studio, studio.page("Brave Fox"))


if __name__ == "__main__":
    main()
