"""Something true that a player did well, for their certificate. A bot's moves in their seat never count."""

from collections import Counter
from collections.abc import Iterable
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


def best(seats: Iterable[tuple[Table, int]]) -> Achievement | None:
    """None for someone who never made a move."""
    done: Counter[Kind] = Counter()
    for table, seat in seats:
        if table.deal and not table.void:
            done += _counts(table, seat)
            done["comeback"] = max(done["comeback"], _comeback(table, table.deal, seat))
    kind = max(_FEAT, key=lambda each: done[each] / _FEAT[each])
    return Achievement(kind, done[kind]) if done[kind] else None


def _counts(table: Table, seat: int) -> Counter[Kind]:
    done: Counter[Kind] = Counter({"wins": int(table.state.winner == seat and _played_it_all(table, seat))})
    for move in table.moves[: table.seats[seat].left_at]:
        if move["type"] == "play" and move["seat"] == seat and not move.get("cover"):
            done["cards"] += 1
            done["swaps"] += moves_hands(move)
        elif move["type"] == "slap_result" and move["loser"] != seat:
            early = move.get("false_starts", [])
            times = {int(racer): ms for racer, ms in move["times"].items() if ms and int(racer) not in early}
            done["slap_races"] += seat in times
            done["quickest_slaps"] += len(times) > 1 and times.get(seat) == min(times.values())
    return done


def _comeback(table: Table, deal: engine.Deal, seat: int) -> int:
    """How many cards fewer they ended with than they once held, if that was more than they were dealt."""
    held = [len(state.hands[seat]) for state in engine.positions(deal, table.moves)]
    return max(held) - held[-1] if max(held) > held[0] and _played_it_all(table, seat) else 0


def _played_it_all(table: Table, seat: int) -> bool:
    is_covered = any(move.get("cover") and move.get("seat") == seat for move in table.moves)
    return not is_covered and table.seats[seat].left_at is None
