"""The kinds of request, told apart before Django sees them."""

import re
from urllib.parse import parse_qsl

from games.web.connections.scopes import Scope

_PLAY = re.compile(r"[A-Z]+ /api/v1/(join|matches/.*)|POST /api/v1/matches")
_MOSTLY_WAITING = re.compile(r"[A-Z]+ (/static/.*|/api/v1/matches/[^/]+/bank)")
_NEEDS_NO_LIVE_MATCH = re.compile(
    r"GET /(matches/|players/.*|leaderboard/|rules/|api/v1/(players/.*|leaderboard|turns))?"
    r"|(GET|POST) /accounts/(login|signup)/|POST /api/v1/guests"
)


def is_play(scope: Scope) -> bool:
    """A quick call that a match waits for."""
    return _is(_PLAY, scope) and not is_mostly_waiting(scope)


def is_mostly_waiting(scope: Scope) -> bool:
    return _is(_MOSTLY_WAITING, scope)


def suits_the_annex(scope: Scope) -> bool:
    """It is common or slow, it never reaches the keeper, and its answer is not streamed."""
    return _is(_NEEDS_NO_LIVE_MATCH, scope) and "download" not in query_of(scope)


def query_of(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1")))


def _is(kind: re.Pattern[str], scope: Scope) -> bool:
    return kind.fullmatch(f"{scope['method']} {scope['path']}") is not None
