"""One socket for a page: it says which of the page's topics have changed, and brings a dealt table."""

from contextlib import ExitStack, suppress
from functools import partial

from games.accounts.viewers import Viewer
from games.events.assignments import WAITING_PAGE
from games.lib.refusals import Refusal
from games.matches.runtime.coordinator import coordinator
from games.web.connections import authentication, dealt_tables, scopes, subscriptions
from games.web.websocket.base import LOGGED_OUT, TRY_AGAIN, BaseConsumer, read_message


class PageConsumer(BaseConsumer):
    _has_read_all = False  # Of their sanctions. The page that loads next shows a new one.
    _must_reload = False
    _viewer: Viewer | None = None

    async def connect(self) -> None:
        await super().connect()
        self._start_sending("send an update")

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page sends nothing but pings."""
        with suppress(Refusal):
            if self._limit.spend() and read_message(text_data, bytes_data).get("type") == "ping":
                await self._send({"type": "pong"})

    async def _admit(self) -> None:
        """A page that is no longer its player's is let in to be told so, since a refusal has no code."""
        self._subscription, self._since = subscriptions.read(scopes.query(self.scope))
        self._cleanup.enter_context(subscriptions.checked(self._subscription, self._check_credentials))
        await self._check_credentials()
        self._following = ExitStack()
        self._cleanup.callback(lambda: self._following.close())
        if not self._must_reload:
            self._follow(self._subscription)

    def _follow(self, subscription: subscriptions.Subscription) -> None:
        """The new one begins before the old one ends, so that the player is never absent."""
        with self._following:
            self._subscription, self._following = subscription, ExitStack()
            # A callback of its own, since ending the old one removes that one's from the same topics.
            waking = coordinator().topics.subscribe(subscription.topics, partial(self._must_send.set))
            self._following.enter_context(waking)
            self._following.enter_context(subscriptions.present(subscription))

    async def _keep_sending(self) -> None:
        try:
            while not self._must_reload:
                self._must_send.clear()
                await self._send_update()
                if not self._must_reload:
                    await self._must_send.wait()
        finally:
            await self._hang_up(LOGGED_OUT if self._must_reload else TRY_AGAIN)

    async def _send_update(self) -> None:
        update = await subscriptions.update(self._subscription, self._since)
        self._since = update["since"]
        match_id, table = dealt_tables.newly_dealt(self._subscription, update["changed"]), None
        if match_id and self._viewer and self._has_read_all:
            await self._send({"type": "dealing"})
            table = await dealt_tables.page_for(match_id, self.scope, self._viewer)
        if self._must_reload:  # They were logged out while that was drawn.
            return
        changed = update["changed"]
        if (
            table
            and changed.get("assignment", table.subscription.assignment) != table.subscription.assignment
        ):
            changed["assignment"] = table.subscription.assignment or WAITING_PAGE  # It has changed again.
        elif table:
            self._follow(table.subscription)
            update["table"] = {"url": table.url, "html": table.html, "token": table.subscription.token}
        await self._send(update)

    async def _check_credentials(self) -> None:
        if self._subscription.player is None:
            return
        self._viewer = viewer = await authentication.viewer_of(self.scope)
        had_read_all, self._has_read_all = (
            self._has_read_all,
            not (viewer and viewer.player.has_sanction_to_read),
        )
        if not self._subscription.is_for(viewer) or (had_read_all and not self._has_read_all):
            self._must_reload = True
            self._must_send.set()
