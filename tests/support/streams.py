"""A client of `/ws/streams`, on which a browser carries all its sockets."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import aiohttp


def message_in(frame):
    """Empty for a frame that opens or closes a stream."""
    text = frame.partition(" ")[2]
    return json.loads(text) if text.startswith("{") else {}


class Trunk:
    def __init__(self, socket):
        self.socket, self._inboxes, self._numbers = socket, {}, count(1)
        self._reading = asyncio.create_task(self._read())

    async def close(self):
        await self.socket.close()
        await self._reading

    @asynccontextmanager
    async def stream(self, path):
        number = str(next(self._numbers))
        self._inboxes[number] = asyncio.Queue()
        await self.socket.send_str(f"{number} open {path}")
        try:
            yield Stream(self.socket, number, self._inboxes[number])
        finally:
            del self._inboxes[number]
            if not self.socket.closed:
                await self.socket.send_str(f"{number} close")

    async def _read(self):
        async for frame in self.socket:
            if frame.type == aiohttp.WSMsgType.TEXT:
                number, _, text = frame.data.partition(" ")
                if number in self._inboxes:
                    self._inboxes[number].put_nowait(text)
        for inbox in self._inboxes.values():
            inbox.put_nowait("close 1006")


class Stream:
    def __init__(self, socket, number, inbox):
        self._socket, self._number, self._inbox = socket, number, inbox

    async def send_json(self, message):
        await self._socket.send_str(f"{self._number} {json.dumps(message)}")

    async def receive(self, seconds=15):
        """A message, or the code with which the stream was closed."""
        async with asyncio.timeout(seconds):
            text = await self._inbox.get()
        return int(text.removeprefix("close ")) if text.startswith("close ") else json.loads(text)
