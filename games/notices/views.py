"""Choosing how, and when, to be told that it is one's turn."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, ensure_csrf_cookie

from games.accounts.actions import devices
from games.lib.refusals import Refusal
from games.notices import email, push, push_subscriptions
from games.notices.forms import NoticesForm
from games.web.current_player import require_player
from games.web.decorators import deed


@ensure_csrf_cookie
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    form = NoticesForm(request.POST or None, instance=player, devices_zone=request.COOKIES.get("zone", ""))
    if form.is_valid():
        form.apply()
        messages.success(request, _("Saved."))
        return redirect("notices")
    endpoints = list(player.channels.filter(kind="push").values_list("endpoint", flat=True))
    in_use_here = push_subscriptions.endpoints_at(devices.key_of(request))
    setup = {"key": push.public_key(), "endpoints": endpoints, "in_use_here": in_use_here}
    return render(request, "notices/choose.html", {"form": form, "setup": setup})


@deed
def stop_push(request: HttpRequest) -> HttpResponse:
    push_subscriptions.end_all(require_player(request))
    return redirect("notices")


@csrf_exempt  # A mail program posts here with no cookie. The signed token is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows the button, since mail scanners open every link."""
    player = email.player_to_unsubscribe(token)
    if player is None:
        raise Refusal("not_found", _("That link is not whole. Copy all of it from the email."))
    if request.method == "POST":
        email.unsubscribe(player)
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})
