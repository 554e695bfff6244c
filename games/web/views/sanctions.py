"""What moderation has to say to a player, and the way to report another."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.models import Player
from games.moderation import sanctions
from games.moderation.models import Reason
from games.web.api.reports import file_report
from games.web.current_player import broken_form, logged_in, posted_number


def page(request: HttpRequest, player: Player) -> HttpResponse:
    shown = list(sanctions.to_show(player))
    context = {"sanctions": shown, "up_to": shown[0].pk if shown else 0, "onward": request.get_full_path()}
    return render(request, "me/standing.html", context, status=403 if player.is_barred else 200)


@login_required
def respond(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    if request.method != "POST":
        return page(request, player)
    try:
        if "appeal" in request.POST:
            text = forms.CharField(max_length=500).clean(request.POST.get("text"))
            sanctions.appeal(player, posted_number(request.POST, "appeal"), text)
        else:
            sanctions.acknowledge(player, posted_number(request.POST, "up_to"), request.POST.get("name", ""))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    onward = request.POST.get("next", "")
    is_safe = url_has_allowed_host_and_scheme(onward, None) and onward.startswith("/")
    return redirect(onward if is_safe and ("appeal" in request.POST or onward != request.path) else "home")


@require_POST
@login_required
def report(request: HttpRequest) -> HttpResponse:
    """For a browser with no scripts."""
    if request.POST.get("reason") not in Reason.values:
        raise broken_form()
    match_id = request.POST.get("match") or None
    file_report(logged_in(request), posted_number(request.POST, "player"), request.POST["reason"], match_id)
    messages.success(request, _("Thank you. A grown-up will look at it."))
    return redirect("match", match_id) if match_id else redirect("history")
