"""What moderation has to say to a player, and reporting another."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.models import Player
from games.accounts.views.who_is_playing import switch_to
from games.matches import access
from games.moderation.actions import reports, sanctions
from games.moderation.forms import AcknowledgeForm, AppealForm, ReportForm
from games.web import buttons
from games.web.current_player import require_player
from games.web.decorators import deed, get_or_post


def page(request: HttpRequest, player: Player, **more: object) -> HttpResponse:
    shown_at, shown = timezone.now().isoformat(), list(sanctions.to_show(player))
    context = {"sanctions": shown, "shown_at": shown_at, "onward": request.get_full_path()}
    more["decided"] = sanctions.decided_reports(player).select_related("report__player")
    if player.is_barred:  # The others must be able to go on.
        more["players"] = devices.players(request)
    return render(
        request, "moderation/standing.html", context | more, status=403 if player.is_barred else 200
    )


@get_or_post
@login_required
def standing(request: HttpRequest) -> HttpResponse:
    """Its own form is the appeal."""
    player = require_player(request)
    if request.method != "POST":
        return page(request, player)
    sanction, appeal = buttons.number(request, "sanction"), AppealForm(request.POST)
    if not appeal.is_valid():
        return page(request, player, appeal=appeal, appealed=sanction, onward=buttons.onward(request))
    sanctions.appeal(player, sanction, appeal.cleaned_data["text"])
    return redirect(buttons.onward(request))


@deed
def acknowledge(request: HttpRequest) -> HttpResponse:
    asked, onward = AcknowledgeForm.read(request.POST), buttons.onward(request)
    try:
        sanctions.acknowledge(
            require_player(request), asked["shown_at"] or timezone.now(), asked["name"] or ""
        )
    except ValidationError as error:
        messages.error(request, error.messages[0])
    if onward == reverse("standing"):
        onward = reverse("home")
    if asked["player"]:
        return switch_to(request, devices.find(request, asked["player"]), onward)
    return redirect(onward)


@deed
def report(request: HttpRequest) -> HttpResponse:
    """For a browser with no scripts."""
    asked = ReportForm.read(request.POST)
    match_id = asked["match"]
    reports.make(viewers.require(request), asked["player"], asked["reason"], match_id)
    messages.success(request, _("Thank you. A grown-up will look at it."))
    may_see = access.visible_matches(viewers.require(request)).filter(pk=match_id or "").exists()
    return redirect("match", match_id) if may_see else redirect("history")
