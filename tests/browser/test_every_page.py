"""Walks every page and table state: axe must find nothing, nothing may overflow, and Armenian must be whole."""

import re

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.support.browser import SMALL, at_the_table, at_version, card
from tests.support.client import new_name
from tests.support.forms import PASSWORD

RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
ALL_WORDS = """() => [document.title, document.body.innerText,
    ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel)].join(" ")"""
NOT_TRANSLATED = r"http://\S+|Linux|Chrome|\.(xlsx?|ods|csv)|QR|swapsite|SWAP!|English|Kid \w+|Wi-Fi|Ctrl-C|JavaScript|https?|iPad|iPhone|[34679CFGHJKMNPRTVWX]{6}"


class Inspector:
    def __init__(self, page, language):
        self.page, self._language, self.faults = page, language, []

    async def look(self, path=None):
        if path:
            await self.page.goto(path)
        where = f"{self.page.url} (state {path or len(self.faults)})"
        for violation in (await Axe().run(self.page, options=RULES)).response["violations"]:
            self.faults.append((where, violation["id"], [node["target"] for node in violation["nodes"]][:3]))
        if await self.page.evaluate("document.documentElement.scrollWidth") > 320:
            self.faults.append((where, "scrolls sideways"))
        if self._language == "hy":
            await self.page.evaluate(
                "document.querySelectorAll('code, select, [translate=no]').forEach((each) => { each.hidden = true })"
            )
            words = re.sub(NOT_TRANSLATED, "", await self.page.evaluate(ALL_WORDS))
            await self.page.evaluate(
                "document.querySelectorAll('code, select, [translate=no]').forEach((each) => { each.hidden = false })"
            )
            if english := re.findall(r"[A-Za-z]{2,}", words):
                self.faults.append((where, "English", english[:12]))

    async def press(self, selector):
        await self.page.locator(selector).first.click()
        await self.page.wait_for_load_state()
        await self.look()


@pytest.fixture(params=[("en", "light"), ("hy", "dark")], ids=lambda each: "-".join(each))
async def inspector(request, new_page, server):
    language, theme = request.param
    made = Inspector(
        await new_page(SMALL, locale=language, color_scheme=theme, reduced_motion="reduce"), language
    )
    # Some versions of Chromium leave an emulated locale out of a socket's handshake.
    await made.page.context.add_cookies([{"name": "django_language", "value": language, "url": server.url}])
    yield made
    assert made.faults == []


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
        "/lobby/",
        "/leaderboard/",
        "/privacy/",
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


async def test_group_pages(inspector, new_page):
    page = inspector.page
    await sign_up(inspector)
    await inspector.look("/groups/")
    await page.fill("[name=name]", "Դասարան")
    await inspector.press("main .primary")
    group = page.url
    await inspector.press("main .primary")
    await page.fill("[name=pasted]", "\n".join([new_name()] * 2))
    for _ in ("the preview", "the cards"):
        await inspector.press("main .primary")
    await page.goto(group)
    await inspector.press("[name=link]")
    await inspector.press(".chips a")
    await page.goto(group)
    await inspector.press("[name=begin]")
    inspector.page = await new_page(SMALL, locale=await page.evaluate("navigator.language"))
    await inspector.look(f"/join/{await page.locator('#code').inner_text()}/")
    await inspector.press("[name=child]")
    inspector.page = page
    await inspector.press("#deal")
    await page.locator("main details summary").nth(1).click()
    await inspector.press("main details:last-of-type summary:not(#who-is-here)")
    await inspector.press("#end")
    await inspector.look(f"{group}apart/")
    await inspector.look(f"/leaderboard/?group={group.split('/')[-2]}")


async def test_table_states(inspector, anyone, rigging):
    page = inspector.page
    await sign_up(inspector)
    await page.goto("/new/")
    await inspector.press("main .primary")
    match, friend = page.url.split("/")[-2], await anyone.guest()
    await friend.post("/join", {"code": await page.locator("#code").inner_text()})
    await page.locator("#third").wait_for()
    await inspector.press("#easy")
    await inspector.press("#arrange summary")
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
    await inspector.look(f"/players/{(await (await page.request.get('/api/v1/me')).json())['name']}/")


async def test_shared_screens(inspector):
    page = inspector.page
    await inspector.look("/tv/")
    for _ in range(2):
        await page.goto("/who/")
        await page.fill("[name=name]", new_name())
        await inspector.press("main .primary")
    await inspector.look("/who/")
    await inspector.look("/together/")
    await page.locator("main .primary").click()
    await expect(page.locator("#lift")).to_be_visible(timeout=30_000)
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
