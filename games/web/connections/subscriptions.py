"""What a page listens to, and the updates that it gets by socket or long poll.

The view that drew the page chose its topics and signed them, so listening needs no query.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import product
from typing import Any, NamedTuple

from django.core import signing

from games.accounts.viewers import Viewer
from games.events import assignments
from games.lib.refusals import Refusal
from games.matches import own_matches
from games.matches.domain import codes
from games.matches.runtime.coordinator import coordinator
from games.web.connections import bans_and_logouts

LINGER_SECONDS = 30  # A child's next page, or their screen going off for a moment, is no absence.
_SALT = "subscription"


class Subscription(NamedTuple):
    player: int | None
    topics: list[str]
    present_at: list[str]  # Where an open page keeps its player present.
    companions: Sequence[int] = ()  # Others at the same device, who are present there too.
    assignment: str = ""  # The page that an event wanted its player on when this one was drawn.
    waiting_room: str | None = None  # The match, if the page is its waiting room.

    @property
    def token(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(self)

    def is_for(self, viewer: Viewer | None) -> bool:
        return self.player is None or (
            viewer is not None and viewer.pk == self.player and not viewer.player.is_barred
        )


def read(query: Mapping[str, Any]) -> tuple[Subscription, float]:
    """With the time up to which the page is current."""
    try:
        signed = signing.Signer(salt=_SALT).unsign_object(query["subscription"])
        return Subscription(*signed), float(query["since"])
    except (KeyError, ValueError, signing.BadSignature):
        raise Refusal("unauthenticated", "This subscription is not one of ours.") from None


@contextmanager
def checked(subscription: Subscription, check: bans_and_logouts.Check) -> Iterator[None]:
    """Counts the connection against its player's limit, and calls `check` whenever they change."""
    player = subscription.player or bans_and_logouts.NOBODY
    bans_and_logouts.require_room(player)
    with bans_and_logouts.registered(player, check):
        yield


@contextmanager
def present(subscription: Subscription) -> Iterator[None]:
    with ExitStack() as stack:
        for location, player in _presences(subscription):
            linger = 0 if codes.is_an_id(location) else LINGER_SECONDS
            stack.enter_context(coordinator().presence.connected(location, player, linger))
        yield


def keep_present(subscription: Subscription) -> None:
    """For the gap between two polls."""
    for location, player in _presences(subscription):
        coordinator().presence.saw(location, player, able_to_slap=False)


def _presences(subscription: Subscription) -> Iterator[tuple[str, int]]:
    players = [subscription.player, *subscription.companions] if subscription.player else []
    return product(subscription.present_at, players)


async def update(subscription: Subscription, since: float) -> dict[str, Any]:
    """Each kind of topic that has changed, and the time from which to ask next."""
    now, changed = time.time(), {}
    for topic in coordinator().topics.changed(subscription.topics, since):
        kind, _, key = topic.partition(":")
        # A page may listen for the turns of others at its device, but its title counts only its player's.
        changed[kind] = await _value(kind, str(subscription.player) if kind == "turns" else key)
    return {"type": "update", "since": now, "changed": changed}


async def _value(kind: str, key: str) -> object:
    """A few kinds bring their new value, which saves fetching the page again."""
    match kind:
        case "turns":
            return [
                row[0]
                for row in await coordinator().pool.query(own_matches.TURNS_WAITING, {"player": int(key)})
            ]
        case "announcement":
            rows = await coordinator().pool.query("SELECT announcement FROM accounts_sitesettings", {})
            return rows[0][0] if rows else ""
        case "assignment":
            return await assignments.url_for(int(key))
        case "match":
            return (await coordinator().table(key)).status
    return None
