"""Tables of programs that play at random, and that retry and reconnect as the contract tells them to."""

import asyncio
import json
import random
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp

from tests.support.client import any_action, new_name

LOST = (aiohttp.ClientError, OSError)


@dataclass
class Notes:
    """What one seat was told in one match."""

    acknowledged: list = field(default_factory=list)
    views: list = field(default_factory=list)  # Each a version, the hand, and the moves that led there.


class Crowd:
    def __init__(
        self, http, urls, *, think=0.0, people=4, bots=(), rules=None, takes_notes=False, patience=None
    ):
        """`patience` is how many seconds a silent server gets before another is tried."""
        self.http, self.urls, self.think, self.patience = http, urls, think, patience
        self.people, self.bots, self.takes_notes = people, list(bots), takes_notes
        self.rules = rules or {}
        self.chance = random.Random(1)
        self.opens_matches, self.reports_seen = True, False
        self.notes = {}  # By match and seat.
        self.sockets, self.unanswered = set(), set()
        self.actions = self.finished = 0
        self.latencies_ms = []  # From sending a turn's action to its acknowledgement.
        self.slap_errors_ms = []  # Counted less claimed.
        self._opening = asyncio.Semaphore(8)

    async def keep_a_table_busy(self):
        async with self._opening:
            guests = [await self.new_guest() for _ in range(self.people)]
        while self.opens_matches:
            async with self._opening:
                match = await self._deal(guests)
            await self.play(match, guests)

    async def play(self, match, guests):
        await asyncio.gather(*(_Seat(self, match, guest).play() for guest in guests))
        self.finished += 1

    async def call(self, path, body, headers=None, *, harmless=(), method="POST"):
        while True:
            url, timeout = (
                f"{self.chance.choice(self.urls)}/api/v1{path}",
                aiohttp.ClientTimeout(self.patience),
            )
            with suppress(*LOST):
                async with self.http.request(
                    method, url, json=body, headers=headers, timeout=timeout
                ) as reply:
                    if reply.status != 503:
                        assert reply.status < 300 or reply.status in harmless, (path, await reply.text())
                        return await reply.json()
            await asyncio.sleep(0.3)

    async def new_guest(self):
        while "token" not in (made := await self.call("/guests", {"name": new_name()}, harmless=[409])):
            pass  # The answer to the first try was lost, so its name is taken.
        return {"Authorization": f"Bearer {made['token']}"}

    async def _deal(self, guests):
        options = {"seats": self.people + len(self.bots), "bots": self.bots, "bot_delay_ms": 100}
        match = await self.call("/matches", options | {"rules": self.rules}, guests[0])
        for guest in guests[1:]:
            await self.call("/join", {"code": match["code"]}, guest)
        # Another may be standing in as host by now, or a lost answer may have started it.
        while True:
            for guest in guests:
                answer = await self.call(f"/matches/{match['id']}/start", {}, guest, harmless=[403, 409])
                if answer.get("error", {}).get("code") != "forbidden":
                    return match["id"]


class _Seat:
    def __init__(self, crowd, match, headers):
        self.crowd, self.match, self.headers = crowd, match, headers
        self.view = self.pending = self.claim = None
        self.version = 0

    async def play(self):
        crowd = self.crowd
        while not self._is_done():
            url = f"{crowd.chance.choice(crowd.urls)}/ws/v1/matches/{self.match}?after={self.version}"
            with suppress(*LOST):
                async with asyncio.timeout(crowd.patience):
                    socket = await crowd.http.ws_connect(url, headers=self.headers, heartbeat=crowd.patience)
                crowd.sockets.add(socket)
                try:
                    await self._play_on(socket)
                finally:
                    crowd.sockets.remove(socket)
                    await socket.close()
            if not self._is_done():
                await asyncio.sleep(crowd.chance.uniform(0.2, 0.4))

    def _is_done(self):
        return self.view and self.view["phase"] == "over" and not self.pending

    async def _play_on(self, socket):
        self.view, acted_on = None, -1
        if self.pending:
            await socket.send_json(self.pending)
        async for frame in socket:
            if frame.type != aiohttp.WSMsgType.TEXT:
                return
            await self._hear(socket, json.loads(frame.data))
            if self._is_done():
                return
            if self.view and self.view["legal"] and self.version > acted_on and not self.pending:
                acted_on = self.version
                await self._act(socket)

    async def _act(self, socket):
        crowd = self.crowd
        action = any_action(self.view, crowd.chance)
        if action["type"] == "slap":
            self.claim = action["ms"]
            await asyncio.sleep(action["ms"] / 1000 if crowd.think >= 1 else 0)
        else:
            await asyncio.sleep(crowd.chance.uniform(0, 2 * crowd.think))
        self.pending = {"type": "action", "id": uuid.uuid4().hex, "version": self.version, "action": action}
        self.sent_at = time.perf_counter()
        crowd.unanswered.add(self.pending["id"])
        await socket.send_json(self.pending)

    async def _hear(self, socket, message):
        if message["type"] == "view":
            self._see(message["view"], message["moves"])
            if self.crowd.reports_seen:
                await socket.send_json({"type": "seen", "version": self.version})
        elif message["type"] == "ping":
            await socket.send_json({"type": "pong", "n": message["n"]})
        elif message.get("code") == "unavailable":
            await asyncio.sleep(0.3)
            await socket.send_json(self.pending)
        elif message["type"] in ("ack", "error"):
            assert message.get("code") in (None, "stale"), (message, self.pending)
            if message["type"] == "ack":
                self._acknowledged()
            self.crowd.unanswered.remove(message["id"])
            self.pending = None

    def _acknowledged(self):
        self.crowd.actions += 1
        if self.pending["action"]["type"] != "slap":
            self.crowd.latencies_ms.append(1000 * (time.perf_counter() - self.sent_at))
        self._notes().acknowledged.append(self.pending)

    def _see(self, view, moves):
        self.view, self.version, self.number = view, view["version"], view["you"]
        self._notes().views.append((view["version"], view["hand"], moves))
        for move in moves:
            if self.claim and (counted := move.get("times", {}).get(str(self.number))):
                self.crowd.slap_errors_ms.append(counted - self.claim)

    def _notes(self):
        crowd = self.crowd
        return crowd.notes.setdefault((self.match, self.number), Notes()) if crowd.takes_notes else Notes()
