"""Refuses a request that is too large as it arrives, drops one that trickles, and paces a long answer."""

import asyncio
from typing import Any
from urllib.parse import unquote
from weakref import WeakSet

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.web.http import HTTPChannel

from games.lib import client_address
from games.web.asgi import body_limit
from swapsite.server.idle_connections import IdleConnections

ARRIVE_WITHIN_SECONDS = 15
IDLE_SECONDS = 60
TIME_TO_READ_A_REFUSAL = 2
MOST_DISCARDED = 8 * 1024 * 1024


class LimitedChannel(HTTPChannel):
    transport: Any
    factory: Any
    requestFactory: Any
    _request_line = b""
    _head_size = 0
    _is_answering = False
    _deadline: Any = None
    _is_refusing = False
    _discarded = 0

    def __init__(self, idle: IdleConnections, address: str) -> None:
        super().__init__()
        self._idle, self._address = idle, address
        self._has_room = asyncio.Event()
        self._has_room.set()

    def connectionMade(self) -> None:
        super().connectionMade()
        self.factory.transports.add(self.transport)
        self._idle.add(self._address, self.transport)

    def dataReceived(self, data: bytes) -> None:
        if self._is_refusing:
            # Hanging up at once would reset the connection before the client had read the answer.
            self._discarded += len(data)
            if self._discarded > MOST_DISCARDED:
                self.transport.pauseProducing()
            return
        if self._deadline is None and not self._is_answering:
            self._hang_up_in(ARRIVE_WITHIN_SECONDS)
        super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        self._request_line = self._request_line or line
        self._head_size += len(line)
        if self._head_size > self.totalHeadersSize:
            self.lineLengthExceeded(line)
        elif not self._is_refusing:
            super().lineReceived(line)

    def lineLengthExceeded(self, line: bytes) -> None:
        """Twisted would hang up on one long line with no answer, and on several before the client read it."""
        if not self._is_refusing:
            self._refuse(b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")

    def allContentReceived(self) -> None:
        if not self._is_refusing:
            self._is_answering, self._request_line, self._head_size = True, b"", 0
            self._cancel_deadline()
            self._idle.discard(self._address, self.transport)
            super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self._is_answering = False
        self._idle.add(self._address, self.transport)
        super().requestDone(request)

    def connectionLost(self, reason: Any = None) -> None:
        self._cancel_deadline()
        self._idle.discard(self._address, self.transport)
        self._has_room.set()
        super().connectionLost(reason)

    def pauseProducing(self) -> None:
        self._has_room.clear()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self._has_room.set()
        super().resumeProducing()

    async def wait_for_reader(self) -> None:
        """Holds back a long answer for a slow reader, and drops one who has stopped."""
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                await self._has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def refuse_if_too_large(self, size: int) -> None:
        path = unquote(self._request_line.decode("latin-1").split()[1].partition("?")[0])
        if self._is_refusing or size <= body_limit.largest_body(path):
            return
        given = self.requests[-1].requestHeaders
        given.removeHeader(b"expect")  # Otherwise Twisted would now ask for the body.
        headers = [(name.lower(), values[0]) for name, values in given.getAllRawHeaders()]
        response = body_limit.too_large({"path": path, "headers": headers})
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        self._refuse(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())

    def _refuse(self, answer: bytes) -> None:
        self._is_refusing = True
        self.write(answer)
        self._hang_up_in(TIME_TO_READ_A_REFUSAL)

    def _hang_up_in(self, seconds: float) -> None:
        self._cancel_deadline()
        self._deadline = self.callLater(seconds, self.transport.abortConnection)

    def _cancel_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None


class LimitedRequest(WebRequest):
    _received = 0

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)  # Django reads the body itself.

    def gotLength(self, length: int | None) -> None:
        self.channel.refuse_if_too_large(length or 0)
        super().gotLength(0)  # Small enough to hold in memory, or refused.

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self.channel.refuse_if_too_large(self._received)
        super().handleContentChunk(data)


class LimitedFactory(HTTPFactory):
    def __init__(self, server: object) -> None:
        super().__init__(server)
        self._idle = IdleConnections()
        self.transports: WeakSet[Any] = WeakSet()  # A WebSocket keeps the one that its request came by.

    def drop_connections(self) -> None:
        for transport in list(self.transports):
            transport.abortConnection()

    def buildProtocol(self, addr: Any) -> LimitedChannel:
        channel = LimitedChannel(self._idle, client_address.address_key(addr.host))
        channel.factory, channel.requestFactory, channel.timeOut = self, LimitedRequest, IDLE_SECONDS
        return channel
