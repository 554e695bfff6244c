"""Drops a socket that floods the server, or that does not read what it is sent."""

import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.web.websocket.message_limit import MessageLimit

LARGEST_UNSENT = 256 * 1024
MOST_UNHANDLED = 1000
BYTES_A_FRAME = 4096  # A larger frame counts as several.


class LimitedWebSocket(WebSocketProtocol):
    """It is also its transport's producer, so that Twisted tells it when the client falls behind."""

    _unsent: int | None = None  # Bytes written since the transport's buffer filled. None while it has room.

    def __init__(self) -> None:
        super().__init__()
        self._limit = MessageLimit(times=2)  # It hears `rate_limited` before it is dropped.

    def onOpen(self) -> None:
        # Otherwise the kernel would take megabytes for a client that never reads, and hide it from Twisted.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
        self.transport.unregisterProducer()  # The HTTP channel that took the handshake.
        self.transport.registerProducer(self, streaming=True)

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        is_flooding = not self._limit.spend(1 + self.current_frame.length // BYTES_A_FRAME)
        if is_flooding or self.application_queue.qsize() > MOST_UNHANDLED:
            self.dropConnection(abort=True)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):  # The application may not have heard yet.
            super().handle_reply(message)

    def serverSend(self, content: str, binary: bool = False) -> None:
        """Daphne's `sendMessage` would hold a long match's moves to the size limit for clients."""
        self.sendPreparedMessage(self.factory.prepareMessage(content.encode()))

    def sendData(self, data: bytes, *arguments: Any, **options: Any) -> None:
        if self._unsent is not None:
            self._unsent += len(data)
            if self._unsent > LARGEST_UNSENT:
                self.dropConnection(abort=True)
                return
        super().sendData(data, *arguments, **options)

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    stopProducing = resumeProducing
