"""A tournament's standings. They are added up from its matches' seats each time, and never stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.tournaments.models import Entry, Placement, Tournament

PODIUM_RANKS, LEADING_RANKS, MOST_LEADERS = 3, 5, 9


class Result(NamedTuple):
    """One entry's seat in one finished match."""

    entry: int
    round: int
    match: str
    points: int  # Tables of three and four give only whole points.
    has_won: bool


@dataclass
class Standing:
    entry: int
    player: Player | None = None
    name: str = ""
    results: list[Result] = field(default_factory=list)
    opponents_points: int = 0
    rank: int = 0  # Shared by those who tie.

    @property
    def points(self) -> int:
        return sum(each.points for each in self.results)

    @property
    def wins(self) -> int:
        return sum(each.has_won for each in self.results)

    @property
    def avatar(self) -> str:
        return self.player.avatar if self.player else "mouse"


def of(tournament: Tournament) -> list[Standing]:
    """Best first. Someone who went without ever having been dealt in is left out."""
    dealt = Placement.objects.filter(entry__tournament=tournament, match__isnull=False)
    counted = Q(withdrawn_by="", player__isnull=False) | Q(pk__in=dealt.values("entry"))
    standings = [
        Standing(entry.pk, entry.player, name_of(entry, tournament))
        for entry in tournament.entries.filter(counted).select_related("player").order_by("pk")
    ]
    return ranked(standings, results(dealt), tournament.rounds + 1)


def name_of(entry: Entry, tournament: Tournament) -> str:
    return entry.player.name_at(tournament.group_id) if entry.player else _("Former player")


def results(placements: QuerySet[Placement]) -> list[Result]:
    """A void match has none, and nor has a round that not every heat played."""
    rows = placements.filter(
        counts=True, match__void=False, match__seats__number=F("seat"), match__seats__points__isnull=False
    ).values_list(
        "entry", "round", "match", "match__seats__points", "match__winner", "seat", "match__won_by_stand_in"
    )
    return [
        Result(entry, number, match, round(points or 0), winner == seat and not by_stand_in)
        for entry, number, match, points, winner, seat, by_stand_in in rows.order_by("round")
    ]


def ranked(standings: Sequence[Standing], found: Iterable[Result], final_round: int) -> list[Standing]:
    """The final decides among those who played it. Otherwise points do, then wins, then opponents' points."""
    by_entry, tables = {each.entry: each for each in standings}, defaultdict(list)
    for result in found:
        if standing := by_entry.get(result.entry):
            standing.results.append(result)
            tables[result.match].append(standing)
    for table in tables.values():
        for standing in table:
            standing.opponents_points += sum(other.points for other in table if other is not standing)

    def merit(standing: Standing) -> tuple[int, ...]:
        in_the_final = max(
            (each.points for each in standing.results if each.round == final_round), default=-1
        )
        return in_the_final, standing.points, standing.wins, standing.opponents_points

    best_first = sorted(standings, key=merit, reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    for rank, standing in enumerate(best_first, 1):
        standing.rank = ranks.setdefault(merit(standing), rank)
    return best_first


def leaders(standings: Sequence[Standing]) -> list[Standing]:
    """The best five ranks, but at most half of the players, so that nobody can tell who is last.

    Those who tie are shown all together or not at all.
    """
    most = min(MOST_LEADERS, len(standings) // 2)
    return [
        each
        for each in standings[:most]
        if each.rank <= LEADING_RANKS
        and each.rank < standings[most].rank
        and each.points > standings[-1].points
    ]


def podium(standings: Sequence[Standing]) -> list[Standing]:
    return [each for each in standings if each.rank <= PODIUM_RANKS and each.results]
