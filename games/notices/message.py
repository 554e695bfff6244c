from datetime import datetime
from typing import NamedTuple

FOR_PLAYER = "for"  # In a link's query, the id of the player whom it is meant for.


class Message(NamedTuple):
    title: str
    body: str
    path: str  # Where on the site it leads. A later message with the same path replaces it.
    pointless_at: datetime | None = None


Written = Message | datetime | None  # A writer's answer: the words, when to ask again, or that it is no news.


class Undelivered(Exception):
    """The mail or push server failed. The cause says how."""


class Unreachable(Exception):
    """The channel will never work again, so there is no point in retrying."""


class Refused(Exception):
    """By a push service."""

    def __init__(self, status: int, retry_at: datetime | None) -> None:
        super().__init__(f"status {status}")
        self.status, self.retry_at = status, retry_at

    @property
    def is_worth_retrying(self) -> bool:
        return self.status == 429 or self.status >= 500
