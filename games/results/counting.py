"""Counts each ended match exactly once: its outcomes and its mark are one transaction, under one lock."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import groupby
from typing import TypeVar

from cachetools import TTLCache
from django.db import connection, transaction
from django.db.models import F, Q
from django.utils import timezone

from games.lib import hooks, locks
from games.lib.database import OUTAGE_ERRORS
from games.matches.domain import points
from games.matches.domain.table import Table
from games.matches.models import Match, Seat
from games.matches.storage import repository
from games.results import outcomes
from games.results.models import CountingRules, Outcome, Rivalry, Standing
from games.results.standings import Totals

T = TypeVar("T")
logger = logging.getLogger(__name__)

# Two matches that end together may be committed in either order. After this long, both are in.
SETTLING = timedelta(seconds=1)
BATCH = 50
RETRY_SECONDS = 600
RULES_VERSION = 2  # Raise it with any change to how results are counted. Each site then counts them again.

ANY_DUE = """
    SELECT 1 FROM matches_match WHERE NOT counted AND ended_at IS NOT NULL
    UNION ALL SELECT 1 FROM matches_match JOIN results_outcome ON match_id = matches_match.id
    WHERE void LIMIT 1
"""

_failed: TTLCache[str, None] = TTLCache(100_000, RETRY_SECONDS)

# One array takes a fifth of the room of a row for each, and an ended match accepts no more actions.
_PACK_RECEIPTS = """
    WITH gone AS (DELETE FROM matches_receipt WHERE match_id = ANY(%s) RETURNING *),
    packed AS (SELECT match_id, array_agg(ARRAY[seat, digest]) AS receipts FROM gone GROUP BY match_id)
    UPDATE matches_deal deal SET packed_receipts = packed.receipts
    FROM packed WHERE deal.match_id = packed.match_id
"""


def count_ended() -> int:
    """How many it tried. One that fails stays uncounted, and is tried again later."""
    for match_id in set(Outcome.objects.filter(match__void=True).values_list("match", flat=True)):
        uncount(match_id)  # Only after a crash in the middle of voiding.
    due = Match.objects.filter(counted=False, ended_at__lte=timezone.now() - SETTLING).exclude(
        pk__in=list(_failed)
    )
    due_ids = due.order_by("ended_at", "id").values_list("id", flat=True)
    with transaction.atomic():  # A row that something keeps locked must not hold up the others.
        unlocked = list(due_ids.select_for_update(skip_locked=True, no_key=True)[:BATCH])
    if not unlocked:
        return 0
    # These steps come before the lock, since pairing a tournament's next round can take half a second.
    followed = _for_each_table(unlocked, lambda table: hooks.run("AFTER_A_MATCH", table))
    _failed.update(dict.fromkeys(set(unlocked) - followed.keys()))
    with _results_lock():
        tried = list(due_ids.filter(pk__in=list(followed)))
        results = _for_each_table(tried, outcomes.of)
        _failed.update(dict.fromkeys(set(tried) - results.keys()))
        ids, new = list(results), [outcome for result in results.values() for outcome in result]
        players = {outcome.player_id for outcome in new}
        is_late = bool(new) and _were_counted_after(new[0], players)
        rivalries = Rivalry.objects.filter(player__in=players, opponent__in=players)
        totals = Totals(list(Standing.objects.filter(player__in=players)), list(rivalries))
        for result in results.values():
            totals.add(result)
        Outcome.objects.bulk_create(new)
        _save(totals)
        with connection.cursor() as cursor:
            cursor.execute(_PACK_RECEIPTS, [ids])
        if is_late:
            recompute_standings()
        # This comes last, since a rematch cannot be stored while these rows are locked.
        Match.objects.filter(pk__in=ids).update(counted=True)
    return len(unlocked)


def recompute_standings() -> None:
    """Standings and ratings, from the stored outcomes."""
    with _results_lock():
        kept = Standing.objects.exclude(kept_badges=[]).values_list("player", "kept_badges")
        totals = Totals(
            [Standing(player_id=each, badges=badges, kept_badges=badges) for each, badges in kept]
        )
        changed = []
        every = Outcome.objects.order_by("ended_at", "match_id", "seat").iterator()
        for _match, group in groupby(every, lambda outcome: outcome.match_id):
            result = [(outcome, outcome.rating) for outcome in group]
            totals.add([outcome for outcome, _rating in result])
            changed += [outcome for outcome, rating in result if outcome.rating != rating]
        Outcome.objects.bulk_update(changed, ["rating"], batch_size=500)
        Standing.objects.all().delete()
        Rivalry.objects.all().delete()
        _save(totals)


def uncount(match_id: str) -> None:
    """Takes a void match out of the standings."""
    with _results_lock():
        if Outcome.objects.filter(match=match_id).delete()[0]:
            recompute_standings()


def rebuild(on_progress: Callable[[int], object] = lambda done: None) -> None:
    """Works out all points, outcomes and standings again, from the match records."""
    with _results_lock():
        if _rules_have_changed():  # Nobody loses a badge by that.
            Standing.objects.update(kept_badges=F("badges"))
            CountingRules.objects.update_or_create(pk=1, defaults={"version": RULES_VERSION})
        counted = Match.objects.filter(counted=True).order_by("id").values_list("id", flat=True)
        done, after = 0, ""
        while ids := list(counted.filter(id__gt=after)[:BATCH]):
            results = _for_each_table(ids, _rewrite_points)  # One that fails keeps what it has.
            old = Outcome.objects.filter(match__in=list(results))
            who = {
                (match, seat): player for match, seat, player in old.values_list("match", "seat", "player")
            }
            new = [outcome for result in results.values() for outcome in result]
            for outcome in new:
                if outcome.player_id is None:  # Deleted since.
                    outcome.player_id, outcome.slap_ms = who.get((outcome.match_id, outcome.seat)), None
            old.delete()
            Outcome.objects.bulk_create(new)
            done, after = done + len(ids), ids[-1]
            on_progress(done)
        recompute_standings()


def recount_after_an_upgrade() -> None:
    with _results_lock():
        if _rules_have_changed():
            rebuild()


def _rules_have_changed() -> bool:
    return not CountingRules.objects.filter(version=RULES_VERSION).exists()


def _rewrite_points(table: Table) -> list[Outcome]:
    match = Match.objects.filter(pk=table.id)
    if not any(hooks.run("KEEPS_ITS_POINTS", table)):
        match.exclude(won_by_stand_in=table.won_by_stand_in).update(won_by_stand_in=table.won_by_stand_in)
        for number, stored in Seat.objects.filter(match=table.id).values_list("number", "points"):
            if (right := points.of(table, number)) != stored:
                Seat.objects.filter(match=table.id, number=number).update(points=right)
    return outcomes.of(table)


def _for_each_table(ids: list[str], work: Callable[[Table], T]) -> dict[str, T]:
    """Leaves out a match that is damaged, or that meets a bug, so that the others are still counted."""
    try:
        with transaction.atomic():
            return {table.id: work(table) for table in repository.load_tables(ids)}
    except OUTAGE_ERRORS:
        raise
    except Exception:
        if len(ids) == 1:
            message = "A match's result could not be worked out. `swapsite verify` says if it is damaged."
            logger.exception(message, extra={"match": ids[0]})
            return {}
    return {match_id: result for each in ids for match_id, result in _for_each_table([each], work).items()}


def _were_counted_after(first: Outcome, players: Iterable[int | None]) -> bool:
    later = Q(ended_at__gt=first.ended_at) | Q(ended_at=first.ended_at, match__gt=first.match_id)
    return Outcome.objects.filter(later, player__in=players, ended_at__gte=first.ended_at).exists()


def _save(totals: Totals) -> None:
    fields = [field.name for field in Standing._meta.concrete_fields if not field.primary_key]
    Standing.objects.bulk_create(
        totals.standings.values(), 1000, update_conflicts=True, update_fields=fields, unique_fields=["player"]
    )
    Rivalry.objects.bulk_create(
        totals.rivalries.values(),
        1000,
        update_conflicts=True,
        update_fields=["matches", "wins", "losses"],
        unique_fields=["player", "opponent"],
    )


@contextmanager
def _results_lock() -> Iterator[None]:
    with transaction.atomic(), locks.held(locks.RESULTS):
        yield
