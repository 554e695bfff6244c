"""Refuses a body that is too large as it arrives, drops a request that trickles, and paces a long answer."""

import asyncio
import time
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.web.http import HTTPChannel

from games.accounts import rate_limits
from games.web.asgi import body_limit
from swapsite.server.idle_connections import WaitingConnections
from swapsite.server.websocket_protocol import LARGEST_UNSENT, unsent_bytes

ARRIVE_WITHIN_SECONDS = 15
IDLE_SECONDS = 60
TIME_TO_READ_A_REFUSAL = 2
MOST_DISCARDED = 8 * 1024 * 1024


class Channel(HTTPChannel):
    transport: Any
    _path: Any
    _deadline: Any = None
    _is_refusing = False
    _discarded = 0

    def __init__(self, waiting: WaitingConnections, address: str) -> None:
        super().__init__()
        self._waiting, self._address = waiting, address

    def connectionMade(self) -> None:
        super().connectionMade()
        self._waiting.add(self._address, self.transport)

    def dataReceived(self, data: bytes) -> None:
        if self._is_refusing:
            # Hanging up at once would reset the connection before the client had read the answer.
            self._discarded += len(data)
            if self._discarded > MOST_DISCARDED:
                self.transport.pauseProducing()
            return
        if self._deadline is None and not self._handlingRequest:
            self._hang_up_in(ARRIVE_WITHIN_SECONDS)
        super().dataReceived(data)

    def allContentReceived(self) -> None:
        if not self._is_refusing:
            self._cancel_deadline()
            self._waiting.discard(self._address, self.transport)
            super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self._waiting.add(self._address, self.transport)
        super().requestDone(request)

    def connectionLost(self, reason: Any = None) -> None:
        self._cancel_deadline()
        self._waiting.discard(self._address, self.transport)
        super().connectionLost(reason)

    def refuse_if_too_large(self, size: int) -> None:
        path = unquote(self._path.decode("latin-1").partition("?")[0])
        if self._is_refusing or size <= body_limit.largest_body(path):
            return
        self._is_refusing = True
        given = self.requests[-1].requestHeaders
        given.removeHeader(b"expect")  # Or Twisted would now ask for the body.
        headers = [(name.lower(), values[0]) for name, values in given.getAllRawHeaders()]
        response = body_limit.too_large({"path": path, "headers": headers})
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        self.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        self._hang_up_in(TIME_TO_READ_A_REFUSAL)

    def _hang_up_in(self, seconds: float) -> None:
        self._cancel_deadline()
        self._deadline = self.callLater(seconds, self.transport.abortConnection)

    def _cancel_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None


class Request(WebRequest):
    _received = 0

    def gotLength(self, length: int | None) -> None:
        self.channel.refuse_if_too_large(length or 0)
        self._parsePOSTFormSubmission = False  # Django reads the body itself.
        super().gotLength(0)  # Small enough to hold in memory, or refused.

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self.channel.refuse_if_too_large(self._received)
        super().handleContentChunk(data)

    async def until_it_is_read(self) -> None:
        """Holds back a long answer for a slow reader, and drops one who has stopped."""
        give_up_at = time.monotonic() + IDLE_SECONDS
        while self.channel and unsent_bytes(self.channel.transport) > LARGEST_UNSENT:
            if time.monotonic() > give_up_at:
                self.channel.transport.abortConnection()
            await asyncio.sleep(0.05)


class Factory(HTTPFactory):
    def __init__(self, server: object) -> None:
        super().__init__(server)
        self._waiting = WaitingConnections()

    def buildProtocol(self, addr: Any) -> Channel:
        channel = Channel(self._waiting, rate_limits.counted_as(addr.host))
        channel.factory, channel.requestFactory, channel.timeOut = self, Request, IDLE_SECONDS
        return channel
