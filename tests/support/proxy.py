"""A bad network between a client and a local server: it delays, goes dead, or blocks WebSockets."""

import asyncio
import random
import re
import time
from contextlib import suppress


class Proxy:
    def __init__(self, port, round_trip_ms=0, jitter_ms=0, seed=0):
        self._port, self._round_trip_ms, self._jitter_ms = port, round_trip_ms, jitter_ms
        self._chance, self._lines = random.Random(seed), set()
        self.blocks_sockets = False
        self.drops = set()  # "up", "down" or both: bytes vanish, and neither end is told.
        self.has_dropped = asyncio.Event()
        self.answers_posts = asyncio.Event()  # While it is clear, the answer to a POST is held back.
        self.answers_posts.set()
        self._posting = set()
        self.requests = []  # The method and the path of each.
        self.last_delivery = 0  # When bytes last reached the server.

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.cut()

    def cut(self):
        for writer in self._lines:
            writer.close()

    async def _connect(self, from_client, to_client):
        self._lines.add(to_client)
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._carry(from_client, to_server, "up", to_client),
                self._carry(from_server, to_client, "down", to_client),
            )
        self._lines.discard(to_client)
        to_client.close()

    async def _carry(self, reader, writer, way, line):
        loop, due, is_broken = asyncio.get_running_loop(), 0, False
        with suppress(OSError):
            while data := await reader.read(65_536):
                if way == "up" and (request := re.match(rb"(GET|POST) [^ ?]+", data)):
                    self.requests.append(request[0].decode())
                if self.blocks_sockets and data.startswith(b"GET /ws/"):
                    break
                if way == "up" and data.startswith(b"POST "):
                    self._posting.add(line)
                elif way == "down" and line in self._posting:
                    self._posting.remove(line)
                    await self.answers_posts.wait()
                is_broken = is_broken or way in self.drops  # A stream with a hole in it never recovers.
                if is_broken:
                    self.has_dropped.set()
                else:
                    delay_ms = (self._round_trip_ms + self._chance.uniform(-1, 1) * self._jitter_ms) / 2
                    due = max(due + 1e-6, loop.time() + delay_ms / 1000)
                    loop.call_at(due, self._deliver, writer, data, way)
        loop.call_at(due + 1e-6, writer.close)

    def _deliver(self, writer, data, way):
        if way == "up":
            self.last_delivery = time.monotonic()
        if not writer.is_closing():
            writer.write(data)
