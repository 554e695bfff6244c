"""Who sits in the final, and why anyone with a place as good does not."""

from collections.abc import Sequence
from typing import NamedTuple

from games.accounts.models import avoided_by
from games.lib import random_tokens
from games.tournaments import pairing, roster, standings
from games.tournaments.models import Entry, Tournament
from games.tournaments.roster import Entrant
from games.tournaments.standings import Standing


class Final(NamedTuple):
    seated: list[Standing]  # The leader first.
    passed_over: list[tuple[Standing, Entry.PassedOver]]


def choose(tournament: Tournament, at_hand: Sequence[Entrant]) -> Final:
    """The best four who are there and may meet. A lot settles a tie, the same way each time."""

    def merit(standing: Standing) -> tuple[int, str]:
        return standing.rank, random_tokens.digest(f"{tournament.key} {standing.entry}")

    players = {each.entry.pk: each.player.pk for each in at_hand}
    avoided, may_play = avoided_by(players.values()), {each.entry.pk for each in roster.entrants(tournament)}
    final = Final([], [])
    for standing in sorted(standings.of(tournament), key=merit):
        is_full = len(final.seated) == pairing.MOST_SEATS
        if is_full and standing.rank > final.seated[-1].rank:
            break
        if standing.entry not in players:
            reason = Entry.PassedOver.AWAY if standing.entry in may_play else Entry.PassedOver.OUT
        elif avoided[players[standing.entry]].intersection(players[each.entry] for each in final.seated):
            reason = Entry.PassedOver.APART
        elif is_full:
            reason = Entry.PassedOver.LOT
        else:
            final.seated.append(standing)
            continue
        final.passed_over.append((standing, reason))
    return final


def note_passed_over(tournament: Tournament, at_hand: Sequence[Entrant]) -> None:
    """At the deal, so that the organiser can still read why once the final is under way."""
    tournament.entries.update(passed_over="")
    for standing, reason in choose(tournament, at_hand).passed_over:
        tournament.entries.filter(pk=standing.entry).update(passed_over=reason)
