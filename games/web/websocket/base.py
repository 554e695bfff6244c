"""What the site's consumers have in common."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation import gettext as _

from games.lib.database import OUTAGE_ERRORS
from games.lib.refusals import Refusal
from games.lib.tasks import log_failure
from games.web.connections import scopes
from games.web.websocket.message_limit import MessageLimit

LARGEST_MESSAGE = 4096
LOGGED_OUT, REMOVED, TRY_AGAIN = 4401, 4403, 4503


class BaseConsumer(AsyncWebsocketConsumer):
    scope: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """For each message, Channels would make a task in case a channel layer spoke first, and hop to a
        thread to close old connections. These consumers have neither.
        """
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self._must_send, self._limit = asyncio.Event(), MessageLimit()
        # Channels does not call `disconnect` after an exception, so cleaning up follows the task's end.
        self._cleanup, task = ExitStack(), asyncio.current_task()
        assert task
        task.add_done_callback(lambda _task: self._cleanup.close())
        try:
            if not is_from_our_page(self.scope):
                raise Refusal("forbidden", "This handshake is not one of ours.")
            await self._admit()
        except (Refusal, *OUTAGE_ERRORS):
            await self.close()
            raise StopConsumer from None
        await self.accept()

    async def _admit(self) -> None:
        """Raises a Refusal to turn the handshake down."""
        raise NotImplementedError

    def _start_sending(self, what: str, match_id: str | None = None) -> None:
        sending = log_failure(self._keep_sending(), what, match_id)
        self._cleanup.callback(asyncio.create_task(sending).cancel)

    async def _keep_sending(self) -> None:
        """Runs for as long as the socket is open, and waits for `_must_send`."""
        raise NotImplementedError

    async def _send(self, message: dict[str, Any]) -> None:
        with suppress(OSError):  # The client has gone, and a disconnect follows.
            await self.send(msgspec.json.encode(message).decode())

    async def _hang_up(self, code: int) -> None:
        with suppress(OSError, RuntimeError):  # How some servers say that the client has gone already.
            await self.close(code)


def read_message(text: str | None, binary: bytes | None) -> dict[str, Any]:
    if len(text.encode() if text else binary or b"") > LARGEST_MESSAGE:
        raise Refusal("too_large", _("A message may be 4 KiB at most."))
    try:
        message = msgspec.json.decode(text or "")
    except (msgspec.DecodeError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("invalid", _("A message must be a JSON object, sent as text."))
    return message


def is_from_our_page(scope: scopes.Scope) -> bool:
    if not (is_ours := scopes.has_own_origin(scope)):
        _warn_of_another_origin()
    return is_ours


@cache
def _warn_of_another_origin() -> None:
    """Once, since a browser is not told why its socket was refused."""
    logging.getLogger(__name__).warning(
        "A socket came from a page at another address. If players use that one, set SWAPSITE_URL to it"
    )
