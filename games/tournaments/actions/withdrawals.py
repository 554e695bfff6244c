"""A player leaving a tournament, or being taken out. The tables that were announced change to suit."""

from games.events import organiser_controls
from games.lib.topics import publish, topic
from games.matches.actions.leaving import leave_matches
from games.matches.models import Seat
from games.tournaments.actions import entries, rounds
from games.tournaments.models import Entry, Tournament


def withdraw(tournament: Tournament, player_id: int, by: Entry.WithdrawnBy) -> None:
    """They keep their points. A bot takes their seat in a running match."""
    with organiser_controls.locked(tournament):
        if tournament.ended_at:
            return
        entry = tournament.entries.filter(player=player_id).exclude(withdrawn_by=Entry.WithdrawnBy.ORGANISER)
        entry.update(withdrawn_by=by, match=None, must_hand_over=False)
        publish(topic("matches", player_id))
    leave_matches(Seat.objects.filter(player=player_id, match__event=tournament.pk))
    rounds.move_on(tournament)
    rounds.tell_everyone(tournament)


def readmit(tournament: Tournament, player_id: int) -> None:
    """Undoes the organiser's own removal, even just before the final."""
    with organiser_controls.locked(tournament):
        entries.require_room(tournament)
        tournament.entries.filter(player=player_id, withdrawn_by=Entry.WithdrawnBy.ORGANISER).update(
            withdrawn_by=""
        )
        rounds.move_on(tournament)
        rounds.tell_everyone(tournament)
