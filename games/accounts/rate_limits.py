"""Rate limits. They are counted in Postgres, so that every server process sees the same counts.

A class shares one address, so the tight limits are on accounts, and those on addresses are loose.
It shares that address's row too, so no count is written inside a request's transaction.
"""

import hashlib
import ipaddress
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import ngettext

from games.accounts.models import RateLimitCounter
from games.lib.database import cursor_outside_transaction
from games.lib.refusals import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86_400

_THIS_COMPUTER = ("127.0.0.1", "::/64")  # As `address_key` gives them.


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int


NEW_PLAYERS_PER_ADDRESS = (Limit("players", 200, MINUTE), Limit("players", 2000, DAY))
BAD_PASSWORDS_PER_ACCOUNT = (Limit("password", 10, 5 * MINUTE), Limit("password", 50, DAY))
BAD_PASSWORDS_PER_ADDRESS = (Limit("passwords", 300, MINUTE), Limit("passwords", 3000, DAY))
BAD_CODES_PER_BROWSER = (Limit("code", 10, 5 * MINUTE),)
BAD_CODES_PER_ADDRESS = (Limit("codes", 200, 10 * MINUTE), Limit("codes", 600, DAY))
CREATIONS_PER_PLAYER = (Limit("tables", 30, MINUTE), Limit("tables", 500, DAY))
MAILS_PER_RECIPIENT = (Limit("mail", 10, HOUR),)
MAILS_PER_ADDRESS = (Limit("mails", 100, HOUR),)
REPORTS_PER_PLAYER = (Limit("reports", 10, HOUR),)
INVITATIONS_PER_PLAYER = (Limit("invitations", 30, HOUR),)
SCREENS_PER_ADDRESS = (Limit("screens", 60, HOUR),)
JOIN_REQUESTS_PER_GROUP = (Limit("requests", 20, HOUR),)
CHILDREN_PER_ADULT = (Limit("children", 1000, DAY),)

# A class shares a row, and must not queue for the disk behind it. A count that a crash loses does no harm.
_UNSYNCED = "set_config('synchronous_commit', 'off', true)"
_COUNT = f"""
    INSERT INTO accounts_tally AS tally (key, count, ends_at)
    VALUES (%(key)s, %(amount)s, now() + %(seconds)s * interval '1 second')
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN tally.ends_at > now() THEN tally.count ELSE 0 END + excluded.count,
        ends_at = CASE WHEN tally.ends_at > now() THEN tally.ends_at ELSE excluded.ends_at END
    RETURNING count, ceil(extract(epoch FROM ends_at - now())), {_UNSYNCED}
"""
_UNCOUNT = f"UPDATE accounts_tally SET count = count - 1 WHERE key = ANY(%(keys)s) RETURNING {_UNSYNCED}"

Counted = tuple[Sequence[Limit], object]  # Limits, and whom they count.


def spend(limits: Sequence[Limit], who: object, amount: int = 1) -> None:
    """A refused try is not counted against the longer limits."""
    for limit in limits if settings.RATE_LIMITS else ():
        with cursor_outside_transaction() as cursor:
            cursor.execute(_COUNT, {"key": _key(limit, who), "amount": amount, "seconds": limit.seconds})
            _require_within(limit, *cursor.fetchone()[:2])


@contextmanager
def counting_failures(*counted: Counted) -> Iterator[None]:
    """Only failures count. Each try is counted first, so that many at once cannot all slip through."""
    for limits, who in counted:
        spend(limits, who)
    yield
    if settings.RATE_LIMITS:
        with cursor_outside_transaction() as cursor:
            cursor.execute(_UNCOUNT, {"keys": _keys(counted)})


def reset(limits: Sequence[Limit], who: object) -> None:
    transaction.on_commit(RateLimitCounter.objects.filter(key__in=_keys([(limits, who)])).delete)


def address(request: HttpRequest) -> str:
    """Forwarding headers are believed only as far as the operator says that there are proxies."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    try:
        is_direct = settings.PROXY_IS_LOCAL and address_key(hops[-1]) not in _THIS_COMPUTER
        return address_key(
            hops[max(0, len(hops) - 1 - (0 if is_direct else settings.TRUSTED_PROXIES))].strip()
        )
    except ValueError:
        return str(hops[-1])


def address_key(host: str) -> str:
    """One machine can use any IPv6 address of its /64."""
    client = ipaddress.ip_address(host)
    if isinstance(client, ipaddress.IPv6Address):
        return str(client.ipv4_mapped or ipaddress.ip_network((client, 64), strict=False))
    return str(client)


def _require_within(limit: Limit, count: int, seconds_left: float) -> None:
    if count > limit.most:
        minutes = -(-int(seconds_left) // MINUTE)
        message = ngettext(
            "That was too many tries. Wait %(count)d minute.",
            "That was too many tries. Wait %(count)d minutes.",
            minutes,
        )
        raise Refusal("rate_limited", message % {"count": minutes}, retry_after=max(1, int(seconds_left)))


def _keys(counted: Sequence[Counted]) -> list[str]:
    return [_key(limit, who) for limits, who in counted for limit in limits]


def _key(limit: Limit, who: object) -> str:
    # Hashed with the secret key, so that the table holds no addresses.
    text = f"{settings.SECRET_KEY} {limit.name} {limit.seconds} {who}"
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
