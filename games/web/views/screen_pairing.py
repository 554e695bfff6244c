"""The page on a phone that pairs a television."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import viewers
from games.accounts.groups.models import Group
from games.events import access as events
from games.lib.refusals import Refusal
from games.matches.services import history
from games.screens import pairing
from games.solo.puzzles import on_screen
from games.web import code_guesses
from games.web.decorators import get_or_post
from games.web.forms.screens import PairForm, UnpairForm
from games.web.presentation import links


@get_or_post
@login_required
def pair(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    if leaving := UnpairForm.read(request.POST)["unpair"]:
        pairing.unpair(viewer.player, leaving)
        return redirect("pair-screen")
    paired = pairing.paired_by(viewer.player)
    form = PairForm(
        request.POST or None, has_a_screen=bool(paired), initial={"code": request.GET.get("code", "")}
    )
    if form.is_valid():
        key, group = form.cleaned_data["tournament"], form.cleaned_data["group"]
        subject = (
            pairing.choose_tournament(viewer, key)
            if key
            else pairing.choose(viewer, form.cleaned_data["match"], group)
        )
        try:
            screen = code_guesses.screen_for(request, viewer.player, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", refusal.message)
        else:
            pairing.pair(screen, viewer.player, subject)
            if subject.group:
                on_screen.take_down(Group(pk=subject.group))
            if key:
                return redirect("tournament", key)
            return redirect(subject.match) if subject.match else redirect("lesson", group)
    context = {
        "form": form,
        "address": links.absolute(request, reverse("tv")),
        "matches": sorted(
            history.unfinished(viewer), key=lambda seat: seat.match_id != request.GET.get("match")
        ),
        "groups": Group.objects.filter(pk__in=viewer.managed_groups),
        "tournaments": [
            each for each in events.listed_tournaments(viewer)[:3] if events.may_show(viewer, each)
        ],
        "paired": paired,
    }
    return render(request, "tv/pair.html", context)
