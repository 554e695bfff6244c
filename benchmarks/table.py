"""The table on a phone with ten seats: its first load, and its speed with the CPU slowed four times."""

import asyncio
import statistics
import sys
from typing import Any

from playwright.async_api import async_playwright

from benchmarks.site import throwaway_site
from tests.support import browser
from tests.support.client import Caller
from tests.support.rigging import Rigging

MATCHES = 12
# Seat 0 passes every hand, seat 1 swaps, and seat 2 plays a SLAP into that animation. The page has seat 9.
HANDS = [
    "red-super swap green green green",
    "red-slap purple purple blue",
    "blue blue",
    *["swap green purple"] * 6,
    "blue blue blue",
]

# From the socket's message to just after the frame that shows the cue, and every frame while cards fly.
_PROBE = """
window.cues = [];
window.frameGaps = [];
const Real = WebSocket;
window.WebSocket = class extends Real {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", (event) => {
      if (!event.data.includes('"legal":[{"type":"slap"}]')) return;
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => cues.push([performance.now() - event.timeStamp, !slap.hidden]);
        channel.port2.postMessage(null);
      });
    });
  }
};
let last;
requestAnimationFrame(function frame(now) {
  if (last && document.querySelector(".ghost")) frameGaps.push(now - last);
  last = now;
  requestAnimationFrame(frame);
});
"""


async def seated(chromium: Any, url: str, anyone: Caller, rigging: Rigging) -> tuple[Any, str, list[Caller]]:
    page = await chromium.new_page(
        base_url=url, device_scale_factor=2, service_workers="block", **browser.PHONE
    )
    match, others = await anyone.table(9, start=False, seats=10)
    await browser.take_a_seat(page, f"/join/{(await others[0].view(match))['code']}/")
    await page.add_init_script(_PROBE)
    await rigging.deal(match, "red", HANDS)
    await browser.at_the_table(page)
    return page, match, others


async def weigh(page: Any, language: str) -> int:
    """Bytes on the wire with an empty cache, headers included."""
    await page.context.add_cookies([{"name": "django_language", "value": language, "url": page.url}])
    devtools, sizes = await page.context.new_cdp_session(page), []
    await devtools.send("Network.enable")
    await devtools.send("Network.clearBrowserCache")
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    await page.reload(wait_until="networkidle")
    print(f"First load in {language}: {sum(sizes) / 1000:.1f} KB in {len(sizes)} requests")
    return int(sum(sizes))


async def main() -> bool:
    cues, gaps = [], []
    async with throwaway_site() as (server, anyone, rigging), async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=browser.find_chromium(playwright), args=browser.QUIET
        )
        for _ in range(MATCHES):
            page, match, others = await seated(chromium, server.url, anyone, rigging)
            devtools = await page.context.new_cdp_session(page)
            await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            await asyncio.sleep(0.5)
            plays = [
                {"card": "red-super", "direction": "left"},
                {"card": "swap", "target": 9, "color": "red"},
                {"card": "red-slap"},
            ]
            for version, (play, pause) in enumerate(zip(plays, (1.2, 0.5, 0.5), strict=True)):
                assert (await others[version].act(match, version, {"type": "play", **play})).status == 200
                await asyncio.sleep(pause)
            [(ms, was_showing)] = await page.evaluate("cues")
            assert was_showing
            cues.append(ms)
            gaps += await page.evaluate("frameGaps")
            await page.context.close()
        page, _, _ = await seated(chromium, server.url, anyone, rigging)
        weights = [await weigh(page, language) for language in ("en", "hy")]
    frames_a_second = 1000 / statistics.fmean(gaps)
    print(f"Cue painted: median {statistics.median(cues):.0f} ms, slowest {max(cues):.0f} ms")
    print(f"While cards fly: {frames_a_second:.0f} frames a second, over {len(gaps)} frames")
    return max(weights) < 100_000 and max(cues) <= 50 and frames_a_second >= 50


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
