"""Listens as a page does, by socket or by long poll."""

import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import aiohttp

from tests.support.client import PATIENCE
from tests.support.scripted_browser import page_data


class Listener:
    def __init__(self, visitor, page):
        self.visitor, self.socket = visitor, None
        subscription = page_data(page, "subscription")
        self.query = {"subscription": subscription["token"], "since": subscription["since"]}

    async def next(self):
        """What has changed, or None once the page is no longer this player's."""
        if self.socket:
            frame = await self.socket.receive()
            if frame.type == aiohttp.WSMsgType.TEXT and frame.json()["type"] == "dealing":
                return await self.next()
            assert frame.type == aiohttp.WSMsgType.TEXT or frame.data == 4401, frame
            return frame.json()["changed"] if frame.type == aiohttp.WSMsgType.TEXT else None
        async with self.visitor.http.get("/updates/", params=self.query) as reply:
            if reply.status == 401:
                return None
            update = await reply.json()
        self.query["since"] = update["since"]
        return update["changed"]

    async def until(self, kind, *value):
        async with asyncio.timeout(PATIENCE):
            while kind not in (changed := await self.next()) or (value and changed[kind] != value[0]):
                pass
        return changed[kind]

    async def until_shut_out(self):
        async with asyncio.timeout(PATIENCE):
            while await self.next() is not None:
                pass


@asynccontextmanager
async def listening(visitor, page, by="socket"):
    listener = Listener(visitor, page)
    if by == "poll":
        yield listener
    else:
        path = f"/ws/updates?{urlencode(listener.query)}"
        async with visitor.http.ws_connect(path, origin=visitor.url) as listener.socket:
            yield listener
