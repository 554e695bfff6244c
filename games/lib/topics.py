"""Tells pages, through any process, that something which they show has changed.

A topic names the thing, and carries no data. It travels by Postgres's NOTIFY, so it is sent only on commit.
"""

import asyncio
import math
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from cachetools import TTLCache
from django.db import connection

from games.lib.database import Pool, notifications
from games.lib.refusals import Refusal
from games.lib.tasks import spawn

Kind = Literal[
    "announcement",  # The owner's, to everyone.
    "assignment",  # The page that a lesson or a tournament wants a player on.
    "board",  # An event's tables, and who is there.
    "entry",  # Whether someone who asked is let into a lesson or a group.
    "group",  # A group's tables and its lesson.
    "inbox",  # Reports and appeals, anyone's.
    "lobby",  # The tables listed for a group, or with no key, for everyone.
    "match",  # A waiting room or a result.
    "matches",  # A player's matches and invitations.
    "requests",  # Those who ask an adult to let them into a group.
    "screen",  # What a big screen is paired with.
    "services",  # How the last backup, email and push went.
    "tournament",  # Its rounds and its points.
    "turns",  # The matches that wait for a player.
]

REMEMBERED_SECONDS, MOST_REMEMBERED = 600, 200_000
SECONDS_BETWEEN_SENDS, SECONDS_BETWEEN_TRIES = 0.05, 1
_CHANNEL = "topics"
_NOTIFY = f"SELECT pg_notify('{_CHANNEL}', topic) FROM unnest(%(topics)s::text[]) AS topic"


def topic(kind: Kind, key: object = "") -> str:
    return f"{kind}:{key}"


def publish(*topics: str) -> None:
    """For code that uses the ORM. They are sent when its transaction commits."""
    with connection.cursor() as cursor:
        cursor.execute(_NOTIFY, {"topics": list(topics)})


class Topics:
    """One process's subscribers, for the event loop."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._subscribers: dict[str, set[Callable[[], None]]] = {}
        self._heard_at: TTLCache[str, float] = TTLCache(MOST_REMEMBERED, REMEMBERED_SECONDS)
        self._listening_since = -math.inf
        self._unsent: set[str] = set()
        self._sender: asyncio.Task[None] | None = None
        self._is_closed = False

    def publish(self, topics: Iterable[str]) -> None:
        """For what has been committed already. Topics that come close together share one statement."""
        self._unsent.update(topics)
        if self._unsent and (self._sender is None or self._sender.done()):
            self._sender = spawn(self._keep_sending())

    def close(self) -> None:
        """Stops trying to send what the database has refused."""
        self._is_closed = True

    @contextmanager
    def subscribe(self, topics: Collection[str], wake: Callable[[], None]) -> Iterator[None]:
        for each in topics:
            self._subscribers.setdefault(each, set()).add(wake)
        try:
            yield
        finally:
            for each in set(topics):
                self._subscribers[each].remove(wake)
                if not self._subscribers[each]:
                    del self._subscribers[each]

    def changed(self, topics: Iterable[str], since: float) -> list[str]:
        """Those that may have changed since that time. All may, if this process was not listening then."""
        now = time.time()
        if not max(self._listening_since, now - REMEMBERED_SECONDS) <= since <= now:
            return list(topics)
        return [each for each in topics if self._heard_at.get(each, -math.inf) >= since]

    async def listen(self) -> None:
        """Returns only by an exception, when the connection fails."""
        async for heard in notifications(_CHANNEL):
            if heard is None:
                self._listening_since = time.time()
                woken = set().union(*self._subscribers.values())
            else:
                self._heard_at[heard] = time.time()
                woken = self._subscribers.get(heard, set())
            for wake in woken:
                wake()

    async def _keep_sending(self) -> None:
        while self._unsent and not self._is_closed:
            topics, self._unsent = list(self._unsent), set()
            try:
                await self._pool.query(_NOTIFY, {"topics": topics})
            except Refusal:  # A busy pool refuses too, and then no listener would know that it missed any.
                self._unsent.update(topics)
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
            await asyncio.sleep(SECONDS_BETWEEN_SENDS)
