"""One socket on one match: actions in, views out."""

import asyncio
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import Any, TypeVar

from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import ValidationError

from games.accounts.viewers import Viewer
from games.lib import clock, metrics, validation
from games.lib.refusals import Refusal
from games.lib.validation import StrictSchema
from games.matches import access, schemas
from games.matches.actions import gameplay, seen_moves, visits
from games.matches.domain import player_view
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator
from games.web.connections import authentication, bans_and_logouts, scopes
from games.web.websocket.base import LOGGED_OUT, REMOVED, TRY_AGAIN, BaseConsumer, read_message

S = TypeVar("S", bound=StrictSchema)

PING_AFTER_SECONDS = 20


class MatchConsumer(BaseConsumer):
    _viewer: Viewer
    _table: Table
    _present_sent: list[int]
    _ping_at = 0.0
    _view_is_due = True
    _close_code: int | None = None
    _has_new_sanction = False
    _database_is_lost = _presence_may_differ = False

    async def connect(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        await super().connect()
        await self._send_view()
        self._cleanup.enter_context(metrics.SOCKETS.track_inprogress())
        self._start_sending("send a view", self._match_id)
        self._schedule_ping()
        self._cleanup.callback(lambda: self._ping_timer.cancel())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._close_code:
            return
        arrived_at, action_id = clock.now(), None
        try:
            message = read_message(text_data, bytes_data)
            action_id = message.get("id")
            if not self._limit.spend():
                raise Refusal("rate_limited", _("That is too many messages. Slow down."))
            await self._handle(message, arrived_at)
        except Refusal as refusal:
            known_id = action_id if isinstance(action_id, str) else None
            await self._send(
                {"type": "error", "id": known_id, "code": refusal.code, "message": refusal.message}
            )

    def table_changed(self, table: Table) -> None:
        if table.revision > self._table.revision:
            if player_view.is_news(self._table, table, self._viewer.pk):
                self._view_is_due = True
                self._must_send.set()
            self._table = table

    def presence_changed(self) -> None:
        self._presence_may_differ = True
        self._must_send.set()

    def database_lost(self) -> None:
        self._database_is_lost = True
        self._must_send.set()

    def _schedule_ping(self) -> None:
        self._must_send.set()
        wait = self._ping_at - self._loop.time()
        self._ping_timer = self._loop.call_later(max(1, wait), self._schedule_ping)

    async def _admit(self) -> None:
        after = scopes.query(self.scope).get("after")
        self._has_a_curtain = "curtain" in scopes.query(self.scope)
        if not (after is None or validation.is_count(after)):
            raise Refusal("forbidden", "This handshake is not one of ours.")
        changes_heard = bans_and_logouts.changes_heard
        viewer = await authentication.viewer_of(self.scope)
        if viewer is None or viewer.player.is_barred:
            raise Refusal("unauthenticated", "These credentials are nobody's.")
        bans_and_logouts.require_room(viewer.pk)
        self._viewer = viewer
        self._cleanup.enter_context(bans_and_logouts.registered(viewer.pk, self._check_credentials))
        if bans_and_logouts.changes_heard != changes_heard:
            await self._check_credentials()
        self._language = viewer.player.language or scopes.browsers_language(self.scope)
        translation.activate(self._language)
        self._table = await gameplay.arrive(self._match_id, viewer, version=int(after or 0))
        self._cleanup.enter_context(visits.subscribed(self._table, viewer, self))
        self.table_changed(
            await coordinator().table(self._match_id)
        )  # It may have moved on before we listened.
        self._version_sent = self._table.version if after is None else int(after)
        if not self._may_stay():
            raise Refusal("forbidden", "This player has just lost the right to watch.")

    def _may_stay(self) -> bool:
        return not self._close_code and access.may_see(self._viewer, self._table)

    async def _handle(self, message: dict[str, Any], arrived_at: datetime) -> None:
        kind = message.pop("type", None)
        coordinator().presence.heard_from(self._match_id, self._viewer.pk)
        if kind == "action":
            request = _validated(schemas.ActionRequest, message)
            await gameplay.submit(self._match_id, self._viewer, request.submission(arrived_at))
            await self._send({"type": "ack", "id": request.id})
        elif kind == "seen":
            await seen_moves.note(self._table, self._viewer, _validated(schemas.Seen, message).version)
        elif kind == "ping":
            if isinstance(message.get("n"), dict | list):
                raise Refusal("invalid", "n: " + _("This is not the right kind of value."))
            await self._send({"type": "pong", "n": message.get("n")})
        elif kind != "pong":
            raise Refusal(
                "invalid",
                "type: "
                + _("This must be one of %(choices)s.") % {"choices": "'action', 'seen', 'ping', 'pong'"},
            )

    async def _keep_sending(self) -> None:
        pings, code = count(1), TRY_AGAIN
        try:
            while self._may_stay():
                self._must_send.clear()
                await self._send_news(pings)
                await self._must_send.wait()
            code = self._close_code or REMOVED
        finally:
            await self._hang_up(code)

    async def _send_news(self, pings: Iterator[int]) -> None:
        if self._view_is_due:
            await self._send_view()
        if self._presence_may_differ:
            await self._send_presence_if_changed()
        if self._has_new_sanction:
            self._has_new_sanction = False
            await self._send({"type": "sanction"})
        if self._database_is_lost:
            self._database_is_lost = False
            await self._send({"type": "unavailable"})
        if self._loop.time() >= self._ping_at:
            await self._send({"type": "ping", "n": next(pings)})

    async def _send_presence_if_changed(self) -> None:
        self._presence_may_differ = False
        present = player_view.seats_present(self._table, coordinator().presence.at(self._match_id))
        if present != self._present_sent:
            self._present_sent = present
            await self._send({"type": "presence", "present": present})

    async def _send_view(self) -> None:
        view = visits.view_for_a_socket(self._table, self._viewer, self._language)
        if self._has_a_curtain:
            view = player_view.behind_a_curtain(view, is_lifted=False)
        reader = None if self._has_a_curtain else self._viewer.pk
        moves = player_view.moves_since(self._table, reader, self._version_sent)
        self._view_is_due, self._version_sent, self._present_sent = False, view["version"], view["present"]
        await self._send({"type": "view", "view": view, "moves": moves})

    async def _send(self, message: dict[str, Any]) -> None:
        self._ping_at = self._loop.time() + PING_AFTER_SECONDS
        await super()._send(message)

    async def _check_credentials(self) -> None:
        """It closes nothing itself, since the handshake may still be under way."""
        viewer = await authentication.viewer_of(self.scope)
        if viewer is None or viewer.pk != self._viewer.pk:  # A switch of player keeps the same cookie.
            self._close_code = LOGGED_OUT
        elif viewer.player.is_barred:
            self._close_code = REMOVED
        else:
            if viewer.player.has_sanction_to_read and not self._viewer.player.has_sanction_to_read:
                self._has_new_sanction = True
            self._viewer = viewer
            coordinator().presence.note(self._match_id, viewer.pk, slap_for_me=viewer.player.slap_for_me)
        self._must_send.set()


def _validated(shape: type[S], message: dict[str, Any]) -> S:
    try:
        return shape.model_validate(message)
    except ValidationError as error:
        raise validation.invalid(error.errors()) from None
