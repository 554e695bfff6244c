"""Looks at a page for faults of access, of layout and of translation."""

import os
import re
from itertools import count
from pathlib import Path

from axe_playwright_python.async_playwright import Axe

from tests.support import layout
from tests.support.browser import settled

LANGUAGE = os.environ.get("TEST_LANGUAGE", "hy")  # Armenian has the longest words.
RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
ALL_WORDS = """() => {
    const untranslated = [...document.querySelectorAll("code, select, [translate=no]")];
    for (const each of untranslated) each.hidden = true;
    const labels = [...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel);
    const words = [document.title, document.body.innerText, ...labels].join(" ");
    for (const each of untranslated) each.hidden = false;
    return words;
}"""
NOT_TRANSLATED = r"http://\S+|Linux|Chrome|\.(xlsx?|ods|csv)|QR|Cookie|SWAPSITE_\w+|swapsite|SWAP!|English|Español|Kid \w+|Class 3B|Wi-Fi|Ctrl-C|JavaScript|https?|iPad|iPhone|[34679CFGHJKMNPRTVWX]{6}"
_screenshots = count()


class Inspector:
    def __init__(self, page):
        self.page, self.faults = page, []

    async def look(self, path=None):
        if path:
            await self.page.goto(path)
        where = f"{self.page.url} (state {path or len(self.faults)})"
        for theme, rules in (("light", RULES), ("dark", RULES | {"runOnly": ["color-contrast"]})):
            await self.page.emulate_media(color_scheme=theme)
            if not await self.page.evaluate("'axe' in window"):
                await self.page.evaluate(Axe().axe_script)
            for violation in (await self.page.evaluate("(rules) => axe.run(rules)", rules))["violations"]:
                targets = [node["target"] for node in violation["nodes"]][:3]
                self.faults.append((where, theme, violation["id"], targets))
        self.faults += [(where, each) for each in await layout.faults(self.page, layout.SIZES)]
        words = await self.page.evaluate(ALL_WORDS)
        if LANGUAGE in ("hy", "ru") and (
            english := re.findall(r"[A-Za-z]{2,}", re.sub(NOT_TRANSLATED, "", words))
        ):
            self.faults.append((where, "English", english[:12]))
        if folder := os.environ.get("SCREENSHOTS"):
            file = Path(folder, f"{LANGUAGE}-{os.getpid()}-{next(_screenshots):03}.png")
            await self.page.screenshot(path=file, full_page=True)
            file.with_suffix(".txt").write_text(f"{where}\n{words}")

    async def press(self, selector):
        await self.page.locator(selector).first.click()
        await settled(self.page)
        await self.look()
