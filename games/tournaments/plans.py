"""The tables that have yet to be dealt. They are stored beforehand, so that players can see who is next."""

import secrets
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from games.accounts.models import avoided_by
from games.tournaments import final, pairing
from games.tournaments.models import Placement, Tournament
from games.tournaments.pairing import PlannedTable
from games.tournaments.roster import Entrant


def placements(tournament: Tournament) -> QuerySet[Placement]:
    return Placement.objects.filter(entry__tournament=tournament).order_by("round", "table", "seat")


def dealt(tournament: Tournament) -> QuerySet[Placement]:
    return placements(tournament).exclude(match=None)


def waiting(tournament: Tournament) -> QuerySet[Placement]:
    return placements(tournament).filter(match=None)


def make(tournament: Tournament, number: int, entrants: Sequence[Entrant]) -> list[Placement]:
    """Plans round `number` for these entrants. What was announced before stands, if it still can."""
    entry_of = {each.player.pk: each.entry.pk for each in entrants}
    avoided = avoided_by(entry_of)
    apart = {
        entry: {entry_of[other] for other in avoided[player] if other in entry_of}
        for player, entry in entry_of.items()
    }
    devices = {each.entry.pk: each.device for each in entrants}
    plan = _as_tables(waiting(tournament))
    announced = [table.players for table in plan]
    if number > tournament.rounds:
        finalists = [each.entry for each in final.choose(tournament, entrants).seated]
        plan = [PlannedTable(0, finalists)] if finalists else []
    elif set().union(*announced) != apart.keys() or not pairing.is_playable(plan, apart, devices):
        earlier = [table.players for table in _as_tables(dealt(tournament))]
        chance = secrets.SystemRandom()
        plan = pairing.pair(list(apart), earlier, apart, devices, chance, announced) if apart else []
    return _store(tournament, number, plan)


def _as_tables(rows: QuerySet[Placement]) -> list[PlannedTable]:
    seats = rows.values_list("round", "table", "heat", "entry")
    return [
        PlannedTable(heat, [seat[-1] for seat in table])
        for (_round, _table, heat), table in groupby(seats, itemgetter(0, 1, 2))
    ]


def _store(tournament: Tournament, number: int, plan: list[PlannedTable]) -> list[Placement]:
    """Heats and tables are numbered on from those of the round that have been dealt."""
    waiting(tournament).delete()
    last = placements(tournament).filter(round=number).last()
    first_heat, first_table = (last.heat + 1, last.table + 1) if last else (1, 1)
    return Placement.objects.bulk_create(
        Placement(entry_id=entry, round=number, heat=first_heat + heat - plan[0].heat, table=table, seat=seat)
        for table, (heat, players) in enumerate(plan, first_table)
        for seat, entry in enumerate(players)
    )
