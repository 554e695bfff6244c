"""Rate limits. They are counted in Postgres, so that every server process sees the same counts.

A class shares one address, so the tight limits are on accounts, and those on addresses are loose.
It shares that address's row too, so no count is written inside a request's transaction.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.translation import ngettext

from games.accounts.models import RateLimitCounter
from games.lib import database
from games.lib.database import cursor_outside_transaction
from games.lib.refusals import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int


NEW_PLAYERS_PER_ADDRESS = (Limit("players", 200, MINUTE), Limit("players", 2000, DAY))
ANONYMOUS_FORMS_PER_ADDRESS = (Limit("forms", 200, MINUTE), Limit("forms", 2000, DAY))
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
    INSERT INTO accounts_ratelimitcounter AS counter (key, count, ends_at)
    VALUES (%(key)s, %(amount)s, now() + %(seconds)s * interval '1 second')
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN counter.ends_at > now() THEN counter.count ELSE 0 END + excluded.count,
        ends_at = CASE WHEN counter.ends_at > now() THEN counter.ends_at ELSE excluded.ends_at END
    RETURNING count, ceil(extract(epoch FROM ends_at - now())), {_UNSYNCED}
"""
# A row that counts nothing is deleted, or a stranger could store one for each name or cookie that they try.
_UNCOUNT = f"""
    WITH emptied AS (
        DELETE FROM accounts_ratelimitcounter WHERE key = ANY(%(keys)s) AND count = 1 RETURNING key
    ), lowered AS (
        UPDATE accounts_ratelimitcounter SET count = count - 1
        WHERE key = ANY(%(keys)s) AND key NOT IN (SELECT key FROM emptied)
    ) SELECT {_UNSYNCED}
"""
_COUNTS = """
    SELECT key, count, ceil(extract(epoch FROM ends_at - now())) FROM accounts_ratelimitcounter
    WHERE key = ANY(%(keys)s::text[]) AND ends_at > now()
"""

Counted = tuple[Sequence[Limit], object]  # Limits, and whom they count.


def spend(limits: Sequence[Limit], who: object, amount: int = 1) -> None:
    """A refused try is not counted against the longer limits."""
    for limit in limits if settings.RATE_LIMITS else ():
        with cursor_outside_transaction() as cursor:
            cursor.execute(_COUNT, {"key": _key(limit, who), "amount": amount, "seconds": limit.seconds})
            _require_within(limit, *cursor.fetchone()[:2])


def require_room(*counted: Counted) -> None:
    """Refuses as `spend` would, and counts nothing."""
    limits = {_key(limit, who): limit for limits, who in counted for limit in limits}
    if limits and settings.RATE_LIMITS:
        for key, count, seconds_left in database.query(_COUNTS, {"keys": list(limits)}):
            _require_within(limits[key], count + 1, seconds_left)


@contextmanager
def counting_failures(*counted: Counted) -> Iterator[None]:
    """Only failures count. Each try is counted first, so that many at once cannot all slip through."""
    for number, (limits, who) in enumerate(counted):
        try:
            spend(limits, who)
        except Refusal:
            _uncount(counted[:number])
            raise
    yield
    _uncount(counted)


def _uncount(counted: Sequence[Counted]) -> None:
    if counted and settings.RATE_LIMITS:
        with cursor_outside_transaction() as cursor:
            cursor.execute(_UNCOUNT, {"keys": _keys(counted)})


def reset(limits: Sequence[Limit], who: object) -> None:
    transaction.on_commit(RateLimitCounter.objects.filter(key__in=_keys([(limits, who)])).delete)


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
