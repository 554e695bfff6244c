"""The page on a phone that pairs a television."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts.groups.models import Group
from games.events.tournaments import setup as tournaments
from games.lib.refusals import Refusal
from games.matches.services import history, screens
from games.solo.puzzles import on_screen
from games.web import code_guesses
from games.web.current_player import require_player
from games.web.decorators import get_or_post
from games.web.forms.screens import PairForm, UnpairForm
from games.web.presentation import links


@get_or_post
@login_required
def pair(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if leaving := UnpairForm.read(request.POST)["unpair"]:
        screens.unpair(player, leaving)
        return redirect("pair-screen")
    paired = screens.paired_by(player)
    form = PairForm(
        request.POST or None, has_a_screen=bool(paired), initial={"code": request.GET.get("code", "")}
    )
    if form.is_valid():
        key, group = form.cleaned_data["tournament"], form.cleaned_data["group"]
        subject = (
            tournaments.for_a_screen(key, player)
            if key
            else screens.choose(player, form.cleaned_data["match"], group)
        )
        try:
            screen = code_guesses.screen_for(request, player, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", refusal.message)
        else:
            screens.pair(screen, player, subject)
            if subject.group:
                on_screen.take_down(Group(pk=subject.group))
            if key:
                return redirect("tournament", key)
            return redirect(subject.match) if subject.match else redirect("lesson", group)
    context = {
        "form": form,
        "address": links.absolute(request, reverse("tv")),
        "matches": sorted(
            history.unfinished(player), key=lambda seat: seat.match_id != request.GET.get("match")
        ),
        "groups": Group.objects.filter(pk__in=[each for each in player.roles if player.manages(each)]),
        "tournaments": [each for each in tournaments.seen_by(player)[:3] if each.is_shown_by(player)],
        "paired": paired,
    }
    return render(request, "tv/pair.html", context)
