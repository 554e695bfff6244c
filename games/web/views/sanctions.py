"""What moderation has to say to a player, and the way to report another."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts import devices, viewers
from games.accounts.models import Player
from games.matches import access
from games.moderation import reports, sanctions
from games.web.current_player import require_player
from games.web.forms.devices import DeviceButtonsForm
from games.web.forms.moderation import AppealForm, ReportForm, SanctionButtonsForm
from games.web.redirects import safe_path
from games.web.views.devices import switch_to


def page(request: HttpRequest, player: Player, **more: object) -> HttpResponse:
    shown = list(sanctions.to_show(player))
    context = {"sanctions": shown, "up_to": shown[0].pk if shown else 0, "onward": request.get_full_path()}
    if player.is_barred:  # The others must be able to go on.
        more["players"] = devices.players(request)
    return render(request, "me/standing.html", context | more, status=403 if player.is_barred else 200)


@login_required
def respond(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if request.method != "POST":
        return page(request, player)
    asked, appeal = SanctionButtonsForm.read(request.POST), AppealForm(request.POST)
    if not asked["appeal"]:
        try:
            sanctions.acknowledge(player, asked["up_to"] or 0, asked["name"] or "")
        except ValidationError as error:
            messages.error(request, error.messages[0])
    elif appeal.is_valid():
        sanctions.appeal(player, asked["appeal"], appeal.cleaned_data["text"])
    else:
        return page(request, player, appeal=appeal, appealed=asked["appeal"], onward=asked["next"] or "")
    onward = safe_path(asked["next"] or "")
    if not asked["appeal"] and onward == request.path:
        onward = reverse("home")
    if next_player := DeviceButtonsForm.read(request.POST)["player"]:
        return switch_to(request, devices.find(request, next_player), onward)
    return redirect(onward)


@require_POST
@login_required
def report(request: HttpRequest) -> HttpResponse:
    """For a browser with no scripts."""
    asked = ReportForm.read(request.POST)
    match_id = asked["match"]
    reports.make(viewers.require(request), asked["player"], asked["reason"], match_id)
    messages.success(request, _("Thank you. A grown-up will look at it."))
    may_see = access.visible_matches(viewers.require(request)).filter(pk=match_id or "").exists()
    return redirect("match", match_id) if may_see else redirect("history")
