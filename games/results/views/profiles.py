"""A player's profile, and the leaderboards."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import access, viewers
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.groups.models import Group
from games.results import charts, group_points, profiles
from games.results.badges import BADGES
from games.results.forms import LeaderboardForm, TermForm
from games.tournaments import access as tournament_access
from games.tournaments import standings
from games.tournaments.models import Tournament
from games.web.decorators import get_or_post

TOURNAMENTS_IN_A_PROFILE = 5


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = access.find_player(viewers.current(request), name)
    facts = profiles.profile(player, viewers.current(request))
    context: dict[str, Any] = {
        "player": player,
        "profile": facts,
        "badges": [(badge, True) for name, badge in BADGES.items() if name in facts["badges"]],
        # Chance strays from its mean by about the square root of it.
        "beats_luck": facts["wins"] > facts["wins_by_chance"] + 2 * max(1, facts["wins_by_chance"]) ** 0.5,
        "tournaments": _tournaments_of(player, viewers.current(request)),
    }
    for chart, points in (("rating_chart", facts["ratings"]), ("slap_chart", facts["slap_times"])):
        if points:
            context[chart] = charts.lines(
                [[point["value"] for point in points]], from_zero=chart == "slap_chart"
            )
    return render(request, "results/profile.html", context)


@get_or_post
def leaderboard(request: HttpRequest) -> HttpResponse:
    reader = viewers.current(request)
    group = LeaderboardForm.read(request.GET)["group"] or (reader and reader.player.managed_by_id)
    context: dict[str, Any] = {
        "leaders": profiles.leaders(reader, group or None),
        "group": group,
        "groups": Group.objects.filter(pk__in=reader.groups if reader else [], archived_at=None),
    }
    if reader and group:
        found = Group.objects.get(pk=group)
        if reader.manages(group):
            form = context["form"] = TermForm(
                request.POST or None, initial={"term_began_on": found.term_began_on}
            )
            if form.is_valid():
                Group.objects.filter(pk=group).update(**form.cleaned_data)
                return redirect(request.get_full_path())
        context["periods"] = [
            (_("This week"), group_points.this_week(found, reader)),
            (_("This term"), group_points.this_term(found, reader)),
        ]
    return render(request, "results/leaderboard.html", context)


def _tournaments_of(player: Player, reader: Viewer | None) -> list[tuple[Tournament, int | None]]:
    """The latest that the reader may see, each with the player's rank if it is on the podium."""
    if reader is None:
        return []
    played = (
        tournament_access.listed_tournaments(reader).filter(entries__player=player).exclude(ended_at=None)
    )
    return [
        (
            each,
            next((one.rank for one in standings.podium(standings.of(each)) if one.player == player), None),
        )
        for each in played[:TOURNAMENTS_IN_A_PROFILE]
    ]
