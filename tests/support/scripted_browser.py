"""Makes the requests that Chromium makes on plain HTTP, and draws nothing. A test compares the two."""

import asyncio
import random
import re
import time
import uuid
from contextlib import suppress
from urllib.parse import urlencode

import aiohttp

from tests.support.client import any_action
from tests.support.forms import Page, Visitor, page_data
from tests.support.streams import Trunk

# As in the site's scripts.
PAGE_PING_SECONDS, TABLE_PING_SECONDS = 8, 4
SOCKET_HEAD_START_SECONDS, LAST_MOVE_SHOWN_SECONDS = 6, 2.2
IN_PLACE = {"X-In-Place": "1"}
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 0.4, 3.2
THINK_SECONDS = 1, 4

_FILES = re.compile(r'<(?:link rel="(?:stylesheet|icon)" href|script type="module" src)="([^"]+)"')
_NOSCRIPT = re.compile(r"<noscript>.*?</noscript>", re.DOTALL)


class ScriptedBrowser(Visitor):
    """It follows a lesson, redraws live parts, and plays at a child's pace."""

    def __init__(self, url, seed=0):
        super().__init__(url, Origin=url, Referer=f"{url}/")
        self.page, self.plays = None, True
        # For each table: when its cards came, when its socket had joined it, and that socket's first view.
        self.arrivals = asyncio.Queue()
        self.moves = []  # When each was sent, and the milliseconds until it was acknowledged.
        self.endings = []  # When each of its matches ended.
        self._chance, self._cached = random.Random(seed), set()
        self._scripts, self._is_leaving = set(), False
        self._failure = self._trunk = None

    async def __aexit__(self, *error):
        await self._unload()
        await super().__aexit__(*error)
        if self._failure:
            raise self._failure

    async def open(self, path, method="GET", **options):
        """Like Chromium, it sends a request again if the server has just dropped that idle connection."""
        try:
            return await super().open(path, method, **options)
        except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError):
            return await super().open(path, method, **options)

    async def go(self, path):
        self._is_leaving = True
        await self._show(await self.open(path))

    async def press(self, button):
        self._is_leaving = True
        await self._show(await self.send(self.page.press(button)))

    async def _show(self, page):
        """As a new document."""
        assert page.status == 200, page
        await self._unload()
        files = set(_FILES.findall(_NOSCRIPT.sub("", page.text))) - self._cached
        self._cached |= files
        await asyncio.gather(*map(self.open, files))
        self.http.cookie_jar.update_cookies({"zone": "UTC"})
        if page_data(page, "subscription"):
            self._trunk = Trunk(await self.http.ws_connect("/ws/streams"))
        self._swap_in(page)

    async def _unload(self):
        await asyncio.gather(*self._stop_scripts(), return_exceptions=True)
        if self._trunk:
            await self._trunk.close()
            self._trunk = None

    async def _go_in_place(self, path):
        self._is_leaving = True
        self._swap_in(await self.open(path, headers=IN_PLACE))

    def _swap_in(self, page, *, listens=True):
        assert page.status == 200, page
        self._stop_scripts()
        self.page, self._is_leaving = page, False
        if 'data-script="table"' in page.text:
            self._start(self._play(page_data(page, "view"), time.monotonic()))
        if listens and (subscription := page_data(page, "subscription")):
            self._start(self._listen(subscription))

    def _start(self, work):
        def ended(task):
            self._scripts.discard(task)
            if not task.cancelled():
                self._failure = self._failure or task.exception()

        task = asyncio.create_task(work)
        self._scripts.add(task)
        task.add_done_callback(ended)

    def _stop_scripts(self):
        return [task for task in self._scripts if task is not asyncio.current_task() and task.cancel()]

    async def _messages(self, socket, ping_seconds):
        while True:
            try:
                message = await socket.receive(ping_seconds)
            except TimeoutError:
                await socket.send_json({"type": "ping", "n": 1})
                continue
            if isinstance(message, int):
                return
            yield message

    async def _listen(self, subscription):
        query = urlencode({"subscription": subscription["token"], "since": subscription["since"]})
        place, is_stale = (subscription["lesson"] or {}).get("url"), asyncio.Event()
        kinds = " ".join(re.findall(r'data-live="([^"]+)"', self.page.text)).split()
        if (subscription["lesson"] or {}).get("is_awaited") and place != self.page.path:
            self._start(self._go_in_place(place))
        self._start(self._redraw(is_stale))
        async with self._trunk.stream(f"/ws/updates?{query}") as socket:
            async for message in self._messages(socket, PAGE_PING_SECONDS):
                changed = message.get("changed", {})
                self._is_leaving |= message["type"] == "dealing"
                if table := message.get("table"):
                    place, kinds = table["url"], []
                    self._swap_in(Page(200, place, table["html"], {}, place), listens=False)
                elif changed.get("assignment", place) != place:
                    self._start(self._go_in_place(changed["assignment"]))
                elif not changed.keys().isdisjoint(kinds):
                    is_stale.set()

    async def _redraw(self, is_stale):
        while await is_stale.wait():
            rest = SHORTEST_REST_SECONDS
            while is_stale.is_set():
                is_stale.clear()
                if not self._is_leaving:
                    self.page = await self.open(self.page.address, headers=IN_PLACE)
                await asyncio.sleep(rest)
                rest = min(LONGEST_REST_SECONDS, 2 * rest)

    async def _play(self, first, shown_at):
        is_connected = asyncio.Event()
        path, acted_on, sent = f"/matches/{first['id']}", -1, {}
        self._start(self._poll_unless(is_connected, f"{path}?after={first['version']}"))
        async with self._trunk.stream(f"/ws/v1{path}?after={first['version']}") as socket:
            async for message in self._messages(socket, TABLE_PING_SECONDS):
                if view := message.get("view"):
                    if not is_connected.is_set():
                        is_connected.set()
                        self.arrivals.put_nowait((shown_at, time.monotonic(), view))
                    await socket.send_json({"type": "seen", "version": view["version"]})
                    if view["phase"] == "over":
                        self.endings.append(time.monotonic())
                        self._start(self._show_the_result())
                    elif self.plays and view["legal"] and view["version"] > acted_on:
                        acted_on = view["version"]
                        self._start(self._act(socket, view, sent))
                elif message["type"] == "ack" and (sent_at := sent.pop(message["id"], None)):
                    self.moves.append((sent_at, 1000 * (time.monotonic() - sent_at)))

    async def _poll_unless(self, is_connected, path):
        with suppress(TimeoutError):
            return await asyncio.wait_for(is_connected.wait(), SOCKET_HEAD_START_SECONDS)
        return await self.api(path)

    async def _act(self, socket, view, sent):
        action, action_id = any_action(view, self._chance), uuid.uuid4().hex
        await asyncio.sleep(action["ms"] / 1000 if "ms" in action else self._chance.uniform(*THINK_SECONDS))
        sent[action_id] = time.monotonic()
        await socket.send_json(
            {"type": "action", "id": action_id, "version": view["version"], "action": action}
        )

    async def _show_the_result(self):
        await asyncio.sleep(LAST_MOVE_SHOWN_SECONDS)
        if not self._is_leaving:
            await self._go_in_place(self.page.address)


async def come_in(browser, code, name):
    """From the home page to the lesson, as a child does it."""
    for path in ("/", "/join/", f"/join/?code={code}"):
        await browser.go(path)
    await browser.press(name)
