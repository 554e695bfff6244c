"""Holds what the players were told against what Postgres has."""

import hashlib
from collections import Counter

import psycopg

from games import engine
from tests.support.credit import was_theirs

_MATCH = """
    SELECT status, cards, ARRAY(SELECT data FROM matches_move WHERE match_id = id ORDER BY version),
        ARRAY(SELECT ARRAY[seat, digest] FROM matches_receipt WHERE match_id = id) || packed_receipts,
        (SELECT count(*) FROM results_outcome WHERE match_id = match.id)
    FROM matches_match match LEFT JOIN matches_deal ON match_id = id WHERE id = %s
"""
_MISCOUNTED = """
    SELECT player_id FROM results_outcome outcome WHERE player_id IS NOT NULL GROUP BY player_id
    HAVING count(*) IS DISTINCT FROM (SELECT matches FROM results_standing WHERE player_id = outcome.player_id)
"""


def audit(database, notes):
    """Everything that is wrong, in words."""
    by_match = {}
    for (match, seat), noted in notes.items():
        by_match.setdefault(match, {})[seat] = noted
    with psycopg.connect(database) as connection:
        found = [f"player {player}: not counted once" for (player,) in connection.execute(_MISCOUNTED)]
        for match, seats in by_match.items():
            stored = connection.execute(_MATCH, [match]).fetchone()
            found += [f"{match}: {wrong}" for wrong in (_check(seats, *stored) if stored else ["not stored"])]
    return found


def _check(seats, status, deal, moves, receipts, outcomes):
    try:
        states = list(engine.positions(deal, moves))
    except (engine.RuleError, TypeError) as error:
        yield f"does not replay: {error}"
        return
    if status != "finished":
        yield f"is {status}"
    elif outcomes != sum(was_theirs(None, seat, 0, None, (), moves) for seat in seats):
        yield f"has {outcomes} outcomes"
    times_stored = Counter(map(tuple, receipts or ()))
    for seat, noted in seats.items():
        for sent in noted.acknowledged:
            digest = int.from_bytes(hashlib.blake2b(sent["id"].encode(), digest_size=8).digest(), signed=True)
            move = moves[sent["version"]] if sent["version"] < len(moves) else {}
            is_made = (
                sent["action"]["type"] == "slap" or (sent["action"] | {"seat": seat}).items() <= move.items()
            )
            if times_stored[seat, digest] != 1 or not is_made:
                yield f"acknowledged, but not stored once: {sent}"
        for version, hand, shown in noted.views:
            stored = [engine.seen_by(move, seat) for move in moves[version - len(shown) : version]]
            if version > len(moves) or shown != stored or hand != sorted(states[version].hands[seat]):
                yield f"seat {seat} was shown a version {version} that is not stored"
