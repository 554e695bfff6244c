"""The page on a phone that pairs a television."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import viewers
from games.groups.access import managed_groups
from games.lib.refusals import Refusal
from games.matches import own_matches
from games.screens import actions as screens
from games.screens.forms import PairForm
from games.screens.views.codes import screen_for
from games.tournaments import access as tournament_access
from games.web import buttons, links
from games.web.current_player import require_player
from games.web.decorators import deed, get_or_post


@get_or_post
@login_required
def pair(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    paired = screens.paired_by(viewer.player)
    form = PairForm(
        request.POST or None, has_a_screen=bool(paired), initial={"code": request.GET.get("code", "")}
    )
    if form.is_valid():
        key, group = form.cleaned_data["tournament"], form.cleaned_data["group"]
        subject = screens.choose(viewer, form.cleaned_data["match"], group, key or None)
        try:
            screen = screen_for(request, viewer.player, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", refusal.message)
        else:
            screens.pair(screen, viewer.player, subject)
            if key:
                return redirect("tournament", key)
            return redirect(subject.match) if subject.match else redirect("lesson", group)
    context = {
        "form": form,
        "address": links.absolute(request, reverse("tv")),
        "matches": sorted(
            own_matches.unfinished(viewer), key=lambda seat: seat.match_id != request.GET.get("match")
        ),
        "groups": managed_groups(viewer),
        "tournaments": [
            each
            for each in tournament_access.listed_tournaments(viewer)[:3]
            if tournament_access.may_show(viewer, each)
        ],
        "paired": paired,
    }
    return render(request, "screens/pair.html", context)


@deed
def unpair(request: HttpRequest) -> HttpResponse:
    screens.unpair(require_player(request), buttons.number(request, "screen"))
    return redirect("pair-screen")
