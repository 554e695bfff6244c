"""Histories, profiles and leaderboards."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.groups.models import Group
from games.accounts.models import Player
from games.matches.results import profiles
from games.matches.results.badges import BADGES
from games.matches.services import history
from games.web.current_player import current_player, require_player
from games.web.forms.history import FilterForm, LeaderboardForm
from games.web.presentation import charts, history_export


@require_safe
@login_required
def my_matches(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    player, wanted = require_player(request), request.GET.get("download")
    if wanted:
        return history_export.download(
            player, FilterForm(request.GET).filters(), "csv" if wanted == "csv" else "ndjson"
        )
    return _history(request, player)


@require_safe
def their_matches(request: HttpRequest, name: str) -> HttpResponse:
    return _history(request, profiles.find(name, current_player(request)))


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = profiles.find(name, current_player(request))
    facts = profiles.profile(player, current_player(request))
    context: dict[str, Any] = {
        "player": player,
        "profile": facts,
        "badges": [(badge, name in facts["badges"]) for name, badge in BADGES.items()],
    }
    for chart, points in (("rating_chart", facts["ratings"]), ("slap_chart", facts["slap_times"])):
        if points:
            context[chart] = charts.lines(
                [[point["value"] for point in points]], from_zero=chart == "slap_chart"
            )
    return render(request, "players/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    reader = current_player(request)
    group = LeaderboardForm.read(request.GET)["group"] or (reader and reader.managed_by_id)
    context = {
        "leaders": profiles.leaders(reader, group or None),
        "group": group,
        "groups": Group.objects.filter(pk__in=reader.roles if reader else []),
    }
    return render(request, "players/leaderboard.html", context)


def _history(request: HttpRequest, player: Player) -> HttpResponse:
    form = FilterForm(request.GET)
    filters = form.filters()
    page = history.page(player, current_player(request), filters, request.GET.get("cursor", ""))
    context = {"player": player, "page": page, "form": form, "is_filtered": any(filters) or bool(form.errors)}
    return render(request, "matches/history.html", context)
