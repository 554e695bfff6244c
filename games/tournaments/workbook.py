"""A tournament's results as a workbook."""

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.events import workbooks
from games.matches.models import with_seats
from games.tournaments import plans, standings
from games.tournaments.models import Tournament


def of(tournament: Tournament) -> HttpResponse:
    numbers = range(1, tournament.round + 1)
    names = [
        _("Final") if each > tournament.rounds else _("Round %(round)d") % {"round": each} for each in numbers
    ]
    rows: list[workbooks.Row] = [
        [_("Place"), _("Name"), _("Points"), _("Wins"), _("Opponents' points"), *names]
    ]
    for each in standings.of(tournament):
        points = {result.round: result.points for result in each.results}
        rows.append(
            [each.rank, each.name, each.points, each.wins, each.opponents_points, *map(points.get, numbers)]
        )
    matches = with_seats(
        tournament.matches.filter(placements__counts=True).distinct().order_by("created_at", "id")
    )
    notes = [_("Places go by points, then by wins, then by opponents' points.")]
    if tournament.round > tournament.rounds:
        notes.append(_("The final puts its players in order. A tie for a seat in it is drawn by lot."))
    rounds = {
        match: names[number - 1] for match, number in plans.dealt(tournament).values_list("match", "round")
    }
    sheets = {_("Players"): rows, _("Tables"): workbooks.seats(matches, rounds)}
    return workbooks.download(f"tournament-{timezone.localdate(tournament.created_at)}", sheets, notes)
