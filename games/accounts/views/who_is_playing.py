"""Who is playing: the players on this browser."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.forms.account import PasswordForm
from games.accounts.forms.guest_name import NameForm
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.web import buttons
from games.web.decorators import get_or_post
from games.web.redirects import safe_path


@get_or_post
def who(request: HttpRequest) -> HttpResponse:
    """Its own form adds a guest."""
    if request.method == "POST":
        devices.require_room(request)
    form, onward = NameForm(request, is_another=True), safe_path(request.GET.get("next", ""))
    if form.viewer():
        return redirect(onward)
    context = {"players": faces(request), "former_guests": devices.former_guests(request)}
    return render(request, "accounts/who.html", context | {"form": form, "onward": onward})


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    chosen = devices.find(request, buttons.number(request, "player"), even_if_barred=True)
    return switch_to(request, chosen, buttons.onward(request))


@require_POST
def take_off(request: HttpRequest) -> HttpResponse:
    leaving = devices.find(request, buttons.number(request, "player"), even_if_barred=True)
    devices.take_off(request, leaving.player)
    return redirect("who")


@require_POST
def bring_back(request: HttpRequest) -> HttpResponse:
    devices.require_room(request)
    wanted = buttons.number(request, "player")
    if guest := devices.former_guests(request).filter(pk=wanted).first():
        devices.log_in(request, guest)
    return switch_to(request, devices.find(request, wanted), buttons.onward(request))


@get_or_post
def unlock(request: HttpRequest, player_id: int) -> HttpResponse:
    chosen = devices.find(request, player_id, even_if_barred=True)
    form = PasswordForm(request, chosen.player)
    if form.is_valid():
        devices.switch(request, chosen, gave_password=True)
        return redirect(safe_path(request.GET.get("next", "")))
    return render(request, "accounts/unlock.html", {"form": form, "player": chosen.player})


@get_or_post
def log_out(request: HttpRequest) -> HttpResponse:
    viewer = viewers.current(request)
    if request.method != "POST":
        return render(request, "account/logout.html") if viewer else redirect("home")
    if viewer:
        devices.take_off(request, viewer.player)
    else:
        request.session.flush()  # A login that waits for its second factor is cancelled here.
    return redirect(buttons.onward(request))


def faces(request: HttpRequest) -> list[Player]:
    """A barred player keeps theirs, which leads to the reason."""
    return [each.player for each in devices.viewers_at(request, even_if_barred=True)]


def offer_switch(request: HttpRequest, meant_for: Sequence[Viewer], onward: str, **why: bool) -> HttpResponse:
    context = {"players": [each.player for each in meant_for], "onward": onward}
    return render(request, "accounts/switch.html", context | why)


def hand_over(request: HttpRequest, player: Player, action: str, onward: str = "") -> HttpResponse:
    """A page whose form switches to `player` and is sent by a script, since a GET must change nothing."""
    context = {"next_player": player, "action": action, "onward": onward, "assignment": None}
    return render(request, "accounts/hand_over.html", context)


def switch_to(request: HttpRequest, chosen: Viewer, onward: str) -> HttpResponse:
    if chosen.pk != request.user.pk and chosen.is_protected:
        return redirect(reverse("unlock", args=[chosen.pk], query={"next": onward}))
    devices.switch(request, chosen)
    return redirect(onward)
