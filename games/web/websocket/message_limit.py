import time

from django.conf import settings

MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 50, 300


class MessageLimit:
    """How many messages one socket may send: a leaky bucket."""

    def __init__(self, times: int = 1) -> None:
        self._rate, self._most = times * MESSAGES_A_SECOND, times * MESSAGES_AT_ONCE
        self._is_limited = settings.RATE_LIMITS
        self._backlog = self._heard_at = 0.0

    def spend(self, messages: int = 1) -> bool:
        now = time.monotonic()
        self._backlog, self._heard_at = max(0, self._backlog - (now - self._heard_at) * self._rate), now
        if self._is_limited and self._backlog + messages > self._most:
            return False
        self._backlog += messages
        return True
