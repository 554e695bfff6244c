"""Carries several sockets over one WebSocket, so that a browser keeps one line from page to page.

Each frame is a stream's number, a space, and `open PATH`, `close`, `close CODE` or the socket's own message.
A stream goes through the same routes and checks as a socket of its own, with the WebSocket's headers.
"""

import asyncio
from contextlib import suppress
from functools import partial

from games.lib.tasks import log_failure
from games.web.asgi.messages import Application, Message, Receive, Send
from games.web.connections.scopes import Scope
from games.web.websocket.base import is_from_our_page
from games.web.websocket.message_limit import MessageLimit

MOST_STREAMS = 24  # A shared screen has five, and those of its last tables may not have ended yet.
MOST_UNHANDLED, LARGEST_FRAME = 1000, 16 * 1024
MESSAGES_FOR_AN_OPENING = 10  # It costs a query.
LONGEST_IDLE_SECONDS = 30  # Until a stream has been let in, nobody has shown any credentials.
NO_REASON = 1006


def carry_streams(sockets: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        if is_from_our_page(scope):
            await send({"type": "websocket.accept"})
            if await _Trunk(sockets, scope, send).run(receive):
                return
        with suppress(OSError, RuntimeError):  # How some servers say that the client has gone already.
            await send({"type": "websocket.close"})

    return application


class _Trunk:
    def __init__(self, sockets: Application, scope: Scope, send: Send) -> None:
        self._sockets, self._scope, self._send = sockets, scope, send
        self._inboxes: dict[str, asyncio.Queue[Message]] = {}
        self._accepted: set[str] = set()
        self._running = 0
        self._limit = MessageLimit()
        self._idle: asyncio.Timeout | None = None

    async def run(self, receive: Receive) -> bool:
        """True if the client hung up, and False if it is to be sent away."""
        async with asyncio.TaskGroup() as self._tasks:
            try:
                async with asyncio.timeout(LONGEST_IDLE_SECONDS) as self._idle:
                    while (frame := await receive())["type"] == "websocket.receive":
                        number, _, text = (frame.get("text") or "").partition(" ")
                        if len(number) + len(text) > LARGEST_FRAME or not self._hear(number, text):
                            return False
                    return True
            except TimeoutError:
                return False
            finally:
                self._idle = None
                for number in list(self._inboxes):
                    self._disconnect(number)

    def _hear(self, number: str, text: str) -> bool:
        """False if the client has broken a limit."""
        inbox = self._inboxes.get(number)
        if text.startswith("open "):
            has_room = inbox is None and self._running < MOST_STREAMS
            if not (has_room and text.isascii() and self._limit.spend(MESSAGES_FOR_AN_OPENING)):
                return False
            self._running += 1  # A stream that was closed counts until its task has ended.
            self._inboxes[number] = inbox = asyncio.Queue()
            inbox.put_nowait({"type": "websocket.connect"})
            self._tasks.create_task(self._serve(number, text.removeprefix("open "), inbox))
        elif text == "close":
            self._disconnect(number)
        elif inbox is not None:
            inbox.put_nowait({"type": "websocket.receive", "text": text})
        return inbox is None or inbox.qsize() <= MOST_UNHANDLED

    async def _serve(self, number: str, address: str, inbox: asyncio.Queue[Message]) -> None:
        path, _, query = address.partition("?")
        scope = {**self._scope, "path": path, "query_string": query.encode()}
        send = partial(self._pass_on, number, inbox)
        await log_failure(self._sockets(scope, inbox.get, send), "serve a stream")
        self._running -= 1
        await send({"type": "websocket.close"})

    async def _pass_on(self, number: str, inbox: asyncio.Queue[Message], message: Message) -> None:
        if self._inboxes.get(number) is not inbox:
            return
        if message["type"] == "websocket.accept":
            self._accepted.add(number)
            self._time_idleness()
            return
        text = message.get("text")
        if message["type"] == "websocket.close":
            self._disconnect(number)
            text = f"close {message.get('code') or NO_REASON}"
        with suppress(OSError, RuntimeError):  # The client has gone, and a disconnect follows.
            await self._send({"type": "websocket.send", "text": f"{number} {text}"})

    def _disconnect(self, number: str) -> None:
        if (inbox := self._inboxes.pop(number, None)) is not None:
            inbox.put_nowait({"type": "websocket.disconnect", "code": 1000})
        if number in self._accepted:
            self._accepted.remove(number)
            self._time_idleness()

    def _time_idleness(self) -> None:
        if self._idle and not self._idle.expired():
            now = asyncio.get_running_loop().time()
            self._idle.reschedule(None if self._accepted else now + LONGEST_IDLE_SECONDS)
