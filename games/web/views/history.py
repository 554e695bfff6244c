"""Histories, profiles and leaderboards."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games import engine
from games.accounts.groups.models import Group
from games.accounts.models import Player
from games.matches.results import profiles
from games.matches.results.badges import BADGES
from games.matches.services import history
from games.web.current_player import known, logged_in, posted_number
from games.web.presentation import charts, history_export

_ANY = ("", _("Any"))


class FilterForm(forms.Form):
    opponent = forms.CharField(label=_("Opponent"), required=False)
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[_ANY, ("won", _("Won")), ("lost", _("Lost")), ("unfinished", _("Not finished"))],
    )
    pace = forms.ChoiceField(
        label=_("Pace"), required=False, choices=[_ANY, ("live", _("Live")), ("async", _("Over days"))]
    )
    seats = forms.TypedChoiceField(
        label=_("Players"),
        required=False,
        coerce=int,
        choices=[_ANY, *((number, number) for number in range(engine.MIN_SEATS, engine.MAX_SEATS + 1))],
    )
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("Until"), required=False, widget=forms.DateInput({"type": "date"}))

    def filters(self) -> history.Filters:
        """A field with an error is shown as such, and filters nothing."""
        self.is_valid()
        return history.Filters(**{name: value for name, value in self.cleaned_data.items() if value})


@require_safe
@login_required
def my_matches(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    player, wanted = logged_in(request), request.GET.get("download")
    if wanted:
        return history_export.download(
            player, FilterForm(request.GET).filters(), "csv" if wanted == "csv" else "ndjson"
        )
    return _history(request, player)


@require_safe
def their_matches(request: HttpRequest, name: str) -> HttpResponse:
    return _history(request, profiles.find(name, known(request)))


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = profiles.find(name, known(request))
    facts = profiles.profile(player, known(request))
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
    reader = known(request)
    group = posted_number(request.GET, "group") if "group" in request.GET else reader and reader.managed_by_id
    context = {
        "leaders": profiles.leaders(reader, group or None),
        "group": group,
        "groups": Group.objects.filter(pk__in=reader.roles if reader else []),
    }
    return render(request, "players/leaderboard.html", context)


def _history(request: HttpRequest, player: Player) -> HttpResponse:
    form = FilterForm(request.GET)
    filters = form.filters()
    page = history.page(player, known(request), filters, request.GET.get("cursor", ""))
    context = {"player": player, "page": page, "form": form, "is_filtered": any(filters) or bool(form.errors)}
    return render(request, "matches/history.html", context)
