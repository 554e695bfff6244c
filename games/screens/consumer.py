"""A big screen's socket on one match: the spectator's views out, and nothing in."""

import asyncio
from contextlib import suppress

from django.utils import translation
from django.utils.translation import gettext as _

from games.lib import validation
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches.actions import visits
from games.matches.domain import player_view
from games.matches.domain.table import NO_SEAT, Table
from games.matches.runtime.coordinator import coordinator
from games.screens import actions as screens
from games.web.connections import authentication, bans_and_logouts, scopes
from games.web.websocket.base import REMOVED, TRY_AGAIN, BaseConsumer, read_message

CHECKED_EVERY_SECONDS = 20  # For what no topic tells of, such as time passing.


class ScreenConsumer(BaseConsumer):
    _table: Table
    _must_check = False

    async def connect(self) -> None:
        await super().connect()
        self._start_sending("send a screen its view", self._table.id)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        with suppress(Refusal):
            message = read_message(text_data, bytes_data)
            if not self._limit.spend() or message.get("type") == "pong":
                return
            if message.get("type") == "ping":
                await self._send({"type": "pong", "n": message.get("n")})
            else:
                refusal = {"code": "forbidden", "message": _("You have no seat at this table.")}
                await self._send({"type": "error", "id": message.get("id"), **refusal})

    def table_changed(self, table: Table) -> None:
        if table.revision > self._table.revision:
            before, self._table = self._table, table
            self._must_check |= before.people != table.people
            if player_view.is_news(before, table, NO_SEAT):
                self._must_send.set()

    def presence_changed(self) -> None:
        self._must_send.set()

    def database_lost(self) -> None:
        pass

    async def _admit(self) -> None:
        after = scopes.query(self.scope).get("after")
        if not (after is None or validation.is_count(after)):
            raise Refusal("forbidden", "This handshake is not one of ours.")
        translation.activate(scopes.browsers_language(self.scope))
        self._token = authentication.screen_token(self.scope) or ""
        screen, self._table = await screens.table_for_token(
            self._token, self.scope["url_route"]["kwargs"]["match_id"]
        )
        self._version_sent = self._table.version if after is None else int(after)
        self._cleanup.enter_context(bans_and_logouts.registered_screen(screen, self._check_soon))
        self._cleanup.enter_context(
            coordinator().topics.subscribe([topic("screen", screen.pk)], self._wake_to_check)
        )
        self._cleanup.enter_context(coordinator().subscribers.subscribe(self._table.id, self))
        self._must_check = True  # Either may have changed before we listened.

    async def _check_soon(self) -> None:
        self._wake_to_check()

    def _wake_to_check(self) -> None:
        self._must_check = True
        self._must_send.set()

    async def _keep_sending(self) -> None:
        code = TRY_AGAIN
        try:
            while await self._may_stay():
                self._must_send.clear()
                view = visits.spectators_view(self._table)
                moves = player_view.moves_since(self._table, None, self._version_sent)
                self._version_sent = view["version"]
                await self._send({"type": "view", "view": view, "moves": moves})
                await self._wait_for_news()
            code = REMOVED
        finally:
            await self._hang_up(code)

    async def _wait_for_news(self) -> None:
        try:
            await asyncio.wait_for(self._must_send.wait(), CHECKED_EVERY_SECONDS)
        except TimeoutError:
            self._must_check = True

    async def _may_stay(self) -> bool:
        while self._must_check:
            self._must_check = False
            try:
                self.table_changed((await screens.table_for_token(self._token, self._table.id))[1])
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    raise
                return False
        return True
