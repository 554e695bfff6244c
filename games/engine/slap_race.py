"""Who is last in a slap round. Reaction times count, never the order in which slaps arrive."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.chance import Chance
from games.engine.moves import SlapOutcome, SlapReason

ROUND_MS = 4000
LINK_ALLOWANCE_MS = 1000
QUICKEST_HUMAN_MS = 100
FALSE_START_PENALTY_MS = 1000
MAX_HEAD_START_MS = 1000
TIE_MS = 20


class Reaction(NamedTuple):
    ms: int  # The counted time, which a head start can take below zero.
    false_start: bool = False


def count(claim_ms: float, elapsed_ms: float, *, jumped: bool, head_start_ms: int) -> Reaction:
    """`elapsed_ms` runs from the round's opening to the slap's arrival. `jumped`: it slapped just before."""
    clamped = min(max(claim_ms, elapsed_ms - LINK_ALLOWANCE_MS), elapsed_ms)
    false_start = jumped or clamped < QUICKEST_HUMAN_MS
    penalty = FALSE_START_PENALTY_MS if false_start else 0
    return Reaction(round(clamped) + penalty - head_start_ms, false_start)


def judge(racers: Sequence[int], timed: Mapping[int, Reaction | None], chance: Chance) -> SlapOutcome:
    """Racers who are not in `timed` are untimed, and None is a miss."""
    loser, reason = _last(racers, timed, chance)
    outcome: SlapOutcome = {
        "times": {str(seat): reaction.ms if reaction else None for seat, reaction in sorted(timed.items())},
        "loser": loser,
        "reason": reason,
    }
    if false_starts := sorted(seat for seat, reaction in timed.items() if reaction and reaction.false_start):
        outcome["false_starts"] = false_starts
    return outcome


def _last(
    racers: Sequence[int], timed: Mapping[int, Reaction | None], chance: Chance
) -> tuple[int, SlapReason]:
    if len(racers) == 1:
        return racers[0], "only_racer"
    if missed := [seat for seat, reaction in timed.items() if reaction is None]:
        return chance.choice(missed), "missed"
    # One lot among all racers gives each untimed seat its even share of the losses.
    if (drawn := chance.choice(racers)) not in timed:
        return drawn, "untimed"
    times = {seat: reaction.ms for seat, reaction in timed.items() if reaction}
    slowest = [seat for seat, ms in times.items() if ms >= max(times.values()) - TIE_MS]
    return chance.choice(slowest), "slowest" if len(slowest) == 1 else "tie"
