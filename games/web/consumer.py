"""One socket on one match: actions in, views out."""

import asyncio
from contextlib import ExitStack, suppress
from datetime import datetime
from itertools import count
from typing import Any
from urllib.parse import parse_qs

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import OperationalError
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pydantic import ValidationError

from games.accounts.models import Player
from games.matches import commands, sight, visits
from games.matches.keeper import keeper
from games.matches.table import Table
from games.refusal import Refusal
from games.web import callers, doorman, shapes

LARGEST_FRAME = 4096
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 50, 300
QUIET_SECONDS = 20
LOGGED_OUT, REMOVED = 4401, 4403


class MatchConsumer(AsyncWebsocketConsumer):
    _player: Player
    _table: Table
    _present_sent: list[int]
    _ping_at: float
    _backlog = _heard_at = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._scope: callers.Scope = scope
        self._credentials = callers.Credentials.of(scope)
        self._something_to_tell = asyncio.Event()
        self._view_is_due = True
        self._version_sent = 0
        with ExitStack() as self._until_closed:  # Daphne does not always call `disconnect`.
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: Any) -> None:
        # Channels would first hop to the one thread that all sockets share, which would delay slaps.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        try:
            await self._admit()
        except (Refusal, OperationalError):
            await self.close()
            return
        await self.accept()
        await self._send_view()
        self._until_closed.callback(asyncio.create_task(self._keep_telling()).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        arrived_at, action_id = timezone.now(), None
        try:
            message = _read(text_data, bytes_data)
            action_id = message.get("id")
            self._spend_a_message()
            await self._handle(message, arrived_at)
        except Refusal as refusal:
            known_id = action_id if isinstance(action_id, str) else None
            await self._send(
                {"type": "error", "id": known_id, "code": refusal.code, "message": refusal.message}
            )

    def table_changed(self, table: Table) -> None:
        if table.revision > self._table.revision:
            if sight.is_news(self._table, table, self._player.pk):
                self._view_is_due = True
                self._something_to_tell.set()
            self._table = table

    def presence_changed(self) -> None:
        self._something_to_tell.set()

    async def _admit(self) -> None:
        match_id = self._scope["url_route"]["kwargs"]["match_id"]
        after = parse_qs(self._scope["query_string"].decode("latin-1")).get("after", [None])[-1]
        if not callers.origin_is_ours(self._scope) or not (after is None or shapes.is_count(after)):
            raise Refusal("forbidden", "This handshake is not one of ours.")
        player = await self._credentials.player()
        if player is None or player.is_barred:
            raise Refusal("unauthenticated", "These credentials are nobody's.")
        self._player = player
        translation.activate(player.language or callers.browsers_language(self._scope))
        self._table = await commands.arrive(match_id, player, version=int(after or 0))
        self._until_closed.enter_context(visits.attending(self._table, player, self))
        self._until_closed.enter_context(doorman.checking(player.pk, self._check_credentials))
        self.table_changed(await keeper().table(match_id))  # It may have moved on before we listened.
        self._version_sent = self._table.version if after is None else int(after)

    def _spend_a_message(self) -> None:
        now = asyncio.get_running_loop().time()
        self._backlog = max(0, self._backlog - (now - self._heard_at) * MESSAGES_A_SECOND)
        self._heard_at = now
        if self._backlog >= MESSAGES_AT_ONCE and settings.RATE_LIMITS:
            raise Refusal("rate_limited", _("That is too many messages. Slow down."))
        self._backlog += 1

    async def _handle(self, message: dict[str, Any], arrived_at: datetime) -> None:
        kind = message.pop("type", None)
        if kind == "action":
            try:
                request = shapes.ActionRequest.model_validate(message)
            except ValidationError as error:
                raise shapes.invalid(error.errors()) from None
            await commands.submit(self._table.id, self._player, request.submission(arrived_at))
            await self._send({"type": "ack", "id": request.id})
        elif kind == "ping":
            if isinstance(message.get("n"), dict | list):
                raise Refusal("invalid", "n: " + _("This is not the right kind of value."))
            await self._send({"type": "pong", "n": message.get("n")})
        elif kind != "pong":
            raise Refusal(
                "invalid",
                "type: " + _("This must be one of %(choices)s.") % {"choices": "'action', 'ping', 'pong'"},
            )

    async def _keep_telling(self) -> None:
        pings = count(1)
        while await visits.may_see(self._table, self._player):
            present = sight.seats_present(self._table, keeper().presence.at(self._table.id))
            if self._view_is_due:
                await self._send_view()
            elif present != self._present_sent:
                self._present_sent = present
                await self._send({"type": "presence", "present": present})
            elif asyncio.get_running_loop().time() >= self._ping_at:
                await self._send({"type": "ping", "n": next(pings)})
            else:
                self._something_to_tell.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._ping_at):
                        await self._something_to_tell.wait()
        await self.close(REMOVED)

    async def _send_view(self) -> None:
        view = visits.view(self._table, self._player)
        moves = sight.moves_since(self._table, self._player.pk, self._version_sent)
        self._view_is_due, self._version_sent, self._present_sent = False, view["version"], view["present"]
        await self._send({"type": "view", "view": view, "moves": moves})

    async def _send(self, message: dict[str, Any]) -> None:
        self._ping_at = asyncio.get_running_loop().time() + QUIET_SECONDS
        await self.send(msgspec.json.encode(message).decode())

    async def _check_credentials(self) -> None:
        player = await self._credentials.player()
        if player is None:
            await self.close(LOGGED_OUT)
        elif player.is_barred:
            await self.close(REMOVED)
        else:
            if player.has_sanction_to_read and not self._player.has_sanction_to_read:
                await self._send({"type": "sanction"})
            self._player = player
            if visitor := keeper().presence.at(self._table.id).get(player.pk):
                visitor.slap_for_me = player.slap_for_me
            self._something_to_tell.set()


def _read(text: str | None, binary: bytes | None) -> dict[str, Any]:
    if len(text.encode() if text else binary or b"") > LARGEST_FRAME:
        raise Refusal("too_large", _("A message may be 4 KiB at most."))
    try:
        message = msgspec.json.decode(text or "")
    except (msgspec.DecodeError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("invalid", _("A message must be a JSON object, sent as text."))
    return message
