"""Drops a socket that floods the server, or that does not read what it is sent."""

import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.web.websocket.message_limit import Allowance
from swapsite.server import frames

LARGEST_UNSENT = 256 * 1024
MOST_UNHANDLED = 1000
BYTES_A_FRAME = 4096  # A larger frame counts as several.


def unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class Socket(WebSocketProtocol):
    _longest_sent = 0  # All the moves of a long match take a slow reader a while.

    def __init__(self) -> None:
        super().__init__()
        self._allowance = Allowance(times=2)  # So that a client hears `rate_limited` before it is dropped.

    def onOpen(self) -> None:
        # Or the kernel would take megabytes for a client that never reads, before any were left with us.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)

    def dataReceived(self, data: bytes) -> None:
        if not self._may_take_the_short_cut() or (payload := frames.text_in(data)) is None:
            super().dataReceived(data)
        elif self._has_room_for(len(payload)):
            self.onMessage(payload, False)

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        self._has_room_for(self.current_frame.length)

    def send_text(self, text: str) -> None:
        if self.state == self.STATE_OPEN:
            if frame := frames.of_text(payload := text.encode()):
                self.sendData(frame)
            else:
                # `sendMessage` would hold it to the size limit that is meant for clients.
                self._longest_sent = max(self._longest_sent, len(payload))
                self.sendPreparedMessage(self.factory.prepareMessage(payload))

    def _may_take_the_short_cut(self) -> bool:
        """Not inside a message, nor while a ping is unanswered: Autobahn must see that the client lives."""
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def _has_room_for(self, frame_size: int) -> bool:
        is_flooding = not self._allowance.spend(1 + frame_size // BYTES_A_FRAME)
        if is_flooding or self.application_queue.qsize() > MOST_UNHANDLED:
            self.dropConnection(abort=True)
            return False
        return True

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state != self.STATE_CLOSED:  # The application may not have heard yet.
            super().handle_reply(message)

    def sendData(self, data: bytes, *how: Any, **more: Any) -> None:
        transport = self.transport
        unsent = unsent_bytes(transport)
        if unsent > LARGEST_UNSENT + self._longest_sent:
            self.dropConnection(abort=True)
        elif unsent or not transport.connected:
            transport.write(data)
        else:
            # Twisted would first ask the event loop whether there is room, which costs more than writing.
            sent = transport.writeSomeData(data)
            transport.write(data[sent:] if isinstance(sent, int) else data)


def install(factory: Any) -> None:
    factory.protocol = Socket
    factory.failByDrop = False  # So that a close says why.
    # Autobahn would copy these into each socket, and format them all for a log that nobody reads.
    for option in Socket.CONFIG_ATTRS:
        value = getattr(factory, option)
        setattr(Socket, option, staticmethod(value) if callable(value) else value)
    Socket.CONFIG_ATTRS = []
