"""A player's list of matches."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts import access, viewers
from games.accounts.models import Player
from games.results import history, history_export
from games.results.forms import FilterForm
from games.web.current_player import require_player
from games.web.decorators import CONFIRMED, password_required


@require_safe
@login_required
def my_matches(request: HttpRequest) -> HttpResponseBase:
    return _download(request) if request.GET.get("download") else _history(request, require_player(request))


@password_required
def _download(request: HttpRequest) -> HttpResponseBase:
    viewer, is_csv = viewers.require(request), request.GET["download"] == "csv"
    if CONFIRMED in request.GET:
        return render(request, "home/download.html", {"whose": viewer.player.shown_name, "is_own": True})
    return history_export.download(viewer, FilterForm(request.GET).filters(), "csv" if is_csv else "ndjson")


@require_safe
def their_matches(request: HttpRequest, name: str) -> HttpResponse:
    return _history(request, access.find_player(viewers.current(request), name))


def _history(request: HttpRequest, player: Player) -> HttpResponse:
    form = FilterForm(request.GET)
    filters = form.filters()
    page = history.page(player, viewers.current(request), filters, request.GET.get("cursor", ""))
    context = {"player": player, "page": page, "form": form, "is_filtered": any(filters) or bool(form.errors)}
    return render(request, "results/history.html", context)
