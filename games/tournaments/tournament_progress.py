"""What one player sees of a tournament between matches: their own points, and their next table."""

from collections.abc import Collection
from typing import NamedTuple

from games.accounts.models import Player
from games.tournaments import plans, standings
from games.tournaments.models import Entry, Placement, Tournament
from games.tournaments.standings import Standing


class Progress(NamedTuple):
    entry: Entry
    standing: Standing  # Its rank is left out, so that nobody learns that they are last.
    open_match: str | None
    next_seat: Placement | None
    next_table: list[Standing]  # The others there.
    next_at_this_device: Player | None  # If that is someone else.


def of(tournament: Tournament, player: Player, companions: Collection[int] = ()) -> Progress | None:
    """None for someone who has not joined."""
    entry = tournament.entries.filter(player=player).select_related("match").first()
    if entry is None:
        return None
    waiting = plans.waiting(tournament).filter(entry__withdrawn_by="").select_related("entry__player")
    here = list(waiting.filter(entry__player__in=[player.pk, *companions]))
    own = next((seat for seat in here if seat.entry_id == entry.pk), None)
    others = [seat.entry for seat in waiting.filter(table=own.table).exclude(entry=entry)] if own else []
    return Progress(
        entry=entry,
        standing=Standing(entry.pk, player, results=standings.results(entry.placements.all())),
        open_match=entry.match_id if entry.match and not entry.match.ended_at else None,
        next_seat=own,
        next_table=[Standing(each.pk, each.player, standings.name_of(each, tournament)) for each in others],
        next_at_this_device=here[0].entry.player if here and not (own and own.heat == here[0].heat) else None,
    )
