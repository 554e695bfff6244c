"""Tells the other processes through Redis that a match has changed. A message may be lost without harm."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

from games.lib.tasks import log_failure, spawn

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1  # A process hears itself this often, so silence means a dead connection.
DEAD_AFTER_SECONDS = 4
_GROUP = "swapsite"


class Invalidations:
    def __init__(self, url: str, on_hearing: Callable[[list[str]], Awaitable[None]]) -> None:
        self._url, self._on_hearing = url, on_hearing
        self._sender = secrets.token_hex(8)
        self._unsent: set[str] = set()
        self._has_news = asyncio.Event()
        self._is_down = False

    def publish(self, match_id: str) -> None:
        self._unsent.add(match_id)
        self._has_news.set()

    async def exchange(self) -> None:
        """Returns when the connection to Redis fails."""
        # Our own time-outs stand in for redis-py's, which would end a quiet subscription.
        layer = RedisPubSubChannelLayer(hosts=[{"address": self._url, "socket_timeout": None}])
        try:
            async with asyncio.timeout(DEAD_AFTER_SECONDS):
                channel = await layer.new_channel()
                await layer.group_add(_GROUP, channel)
            async with asyncio.TaskGroup() as both:
                both.create_task(self._keep_sending(layer))
                both.create_task(self._keep_hearing(layer, channel))
        except* (RedisError, OSError) as errors:
            if not self._is_down:
                logger.warning("Redis is away, so moves may show a second late: %r", errors.exceptions[0])
            self._is_down = True
        finally:
            self._unsent.clear()
            with suppress(RedisError, OSError):
                await asyncio.wait_for(layer.flush(), 1)

    async def _keep_sending(self, layer: Any) -> None:
        while True:
            matches, self._unsent = list(self._unsent), set()
            self._has_news.clear()
            await layer.group_send(_GROUP, {"sender": self._sender, "matches": matches})
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._has_news.wait()

    async def _keep_hearing(self, layer: Any, channel: str) -> None:
        while True:
            async with asyncio.timeout(DEAD_AFTER_SECONDS):
                message = await layer.receive(channel)
            self._is_down = False
            if message["sender"] != self._sender and message["matches"]:
                spawn(log_failure(self._on_hearing(message["matches"]), "follow another process"))
