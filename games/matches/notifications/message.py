from typing import NamedTuple


class Message(NamedTuple):
    title: str
    body: str
    path: str  # Where on the site it leads.


class Unreachable(Exception):
    """The channel will never work again, so there is no point in retrying."""
