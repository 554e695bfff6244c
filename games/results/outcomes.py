"""Reads each person's outcome from an ended match."""

import statistics
from collections.abc import Sequence

from games import engine
from games.matches.domain.table import Table
from games.results import badges
from games.results.models import Outcome


def of(table: Table, states: Sequence[engine.State] = ()) -> list[Outcome]:
    """An abandoned match counts only if it was rated, so that leaving is still a loss.

    A caller that has replayed the match gives its `states`.
    """
    if table.deal is None or table.ended_at is None or table.void:
        return []
    is_finished = table.status == "finished"
    if not is_finished and not (
        table.options.rated and any(seat.left_at is not None for seat in table.seats)
    ):
        return []
    states = states or table.replay()
    outcomes = []
    for number, seat in enumerate(table.seats):
        if not table.counts_for(number):
            continue
        left, won = table.walked_out(number), table.own_winner == number
        earned = badges.for_a_match(table, states, number, won) if is_finished and not left else ()
        outcomes.append(
            Outcome(
                match_id=table.id,
                seat=number,
                player_id=seat.player,
                ended_at=table.ended_at,
                table_size=len(table.seats),
                won=won,
                left=left,
                barely_played=not table.was_played(number),
                rated=table.options.rated,
                is_practice=table.policy.is_practice,
                slap_ms=None if left else _median_reaction(table, number),
                badges=list(earned),
            )
        )
    return outcomes


def _median_reaction(table: Table, number: int) -> int | None:
    times = [
        ms + table.seats[number].head_start_ms
        for move in table.moves[table.seats[number].joined_at :]
        if move["type"] == "slap_result" and number not in move.get("false_starts", [])
        if (ms := move["times"].get(str(number))) is not None
    ]
    return round(statistics.median(times)) if times else None
