"""What a player did well, for an award or a certificate. A cover's moves in their seat never count."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from games import engine
from games.engine.turn import moves_hands
from games.matches.domain.table import Table

Kind = Literal["wins", "slap_races", "quickest_slaps", "swaps", "comeback", "cards"]

# How many make a feat. The praise goes to whatever a player did most of by this measure.
_FEAT: dict[Kind, float] = {
    "wins": 1.5,
    "quickest_slaps": 5,
    "slap_races": 12,
    "swaps": 8,
    "comeback": 7,
    "cards": 90,
}


class Achievement(NamedTuple):
    kind: Kind
    number: int


def best(seats: Iterable[tuple[Table, int]], *, has_given_up: bool = False) -> Achievement | None:
    """Over several matches. None for someone who never made a move."""
    done: Counter[Kind] = Counter()
    for table, seat in seats:
        if table.deal and not table.void and table.was_played(seat):
            comeback = max(done["comeback"], _comeback(table, seat, table.replay()))
            done += _counts(table, seat)
            done["comeback"] = 0 if has_given_up else comeback
    kind = max(_FEAT, key=lambda each: done[each] / _FEAT[each])
    return Achievement(kind, done[kind]) if done[kind] else None


def awards(table: Table, states: Sequence[engine.State]) -> dict[int, Achievement]:
    """By seat, for one match. Each kind goes to whoever did most of it, and is repeated only if need be."""
    feats = []
    for seat in (each for each, held in enumerate(table.seats) if held.bot or table.was_played(each)):
        done = _counts(table, seat)
        done["comeback"] = _comeback(table, seat, states)
        feats += [
            (count / _FEAT[kind], seat, Achievement(kind, count))
            for kind, count in done.items()
            if count and kind != "wins"
        ]
    given: dict[int, Achievement] = {}
    for may_repeat in (False, True):
        for _measure, seat, feat in sorted(feats, reverse=True):
            if seat not in given and (may_repeat or all(each.kind != feat.kind for each in given.values())):
                given[seat] = feat
    return given


def _counts(table: Table, seat: int) -> Counter[Kind]:
    done: Counter[Kind] = Counter({"wins": int(table.own_winner == seat)})
    for move in table.moves[table.seats[seat].joined_at : table.seats[seat].left_at]:
        if move["type"] == "play" and move["seat"] == seat and not move.get("cover"):
            done["cards"] += 1
            done["swaps"] += moves_hands(move)
        elif move["type"] == "slap_result" and move["loser"] != seat:
            early = move.get("false_starts", [])
            times = {int(racer): ms for racer, ms in move["times"].items() if ms and int(racer) not in early}
            done["slap_races"] += seat in times
            done["quickest_slaps"] += len(times) > 1 and times.get(seat) == min(times.values())
    return done


def _comeback(table: Table, seat: int, states: Sequence[engine.State]) -> int:
    """How many cards fewer they ended with than they once held, if that was more than they began with."""
    held = [len(each.hands[seat]) for each in states[table.seats[seat].joined_at :]]
    return max(held) - held[-1] if max(held) > held[0] and table.seats[seat].left_at is None else 0
