"""Who is playing: the players on this browser."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import devices, viewers
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.web.decorators import get_or_post
from games.web.forms.account import OnwardForm, PasswordForm
from games.web.forms.devices import DeviceButtonsForm
from games.web.forms.guest_name import NameForm
from games.web.redirects import safe_path


@get_or_post
def who(request: HttpRequest) -> HttpResponse:
    asked = DeviceButtonsForm.read(request.POST)
    if asked["player"]:
        chosen = devices.find(request, asked["player"], even_if_barred=True)
        return switch_to(request, chosen, safe_path(asked["next"]))
    if asked["remove"]:
        devices.take_off(request, devices.find(request, asked["remove"], even_if_barred=True).player)
        return redirect("who")
    if request.method == "POST":
        devices.require_room(request)
    if asked["bring_back"]:
        if guest := devices.former_guests(request).filter(pk=asked["bring_back"]).first():
            devices.log_in(request, guest)
        return switch_to(request, devices.find(request, asked["bring_back"]), safe_path(asked["next"]))
    form, onward = NameForm(request, is_another=True), safe_path(request.GET.get("next", ""))
    if form.viewer():
        return redirect(onward)
    context = {"players": faces(request), "former_guests": devices.former_guests(request)}
    return render(request, "start/who.html", context | {"form": form, "onward": onward})


@get_or_post
def unlock(request: HttpRequest, player_id: int) -> HttpResponse:
    chosen = devices.find(request, player_id, even_if_barred=True)
    form = PasswordForm(request, chosen.player)
    if form.is_valid():
        devices.switch(request, chosen, gave_password=True)
        return redirect(safe_path(request.GET.get("next", "")))
    return render(request, "start/unlock.html", {"form": form, "player": chosen.player})


@get_or_post
def log_out(request: HttpRequest) -> HttpResponse:
    viewer = viewers.current(request)
    if request.method != "POST":
        return render(request, "account/logout.html") if viewer else redirect("home")
    if viewer:
        devices.take_off(request, viewer.player)
    else:
        request.session.flush()  # A login that waits for its second factor is cancelled here.
    return redirect(safe_path(OnwardForm.read(request.POST)["next"]))


def faces(request: HttpRequest) -> list[Player]:
    """A barred player keeps theirs, which leads to the reason."""
    return [each.player for each in devices.viewers_at(request, even_if_barred=True)]


def offer_switch(request: HttpRequest, meant_for: Sequence[Viewer], onward: str, **why: bool) -> HttpResponse:
    context = {"players": [each.player for each in meant_for], "onward": onward}
    return render(request, "start/switch.html", context | why)


def switch_to(request: HttpRequest, chosen: Viewer, onward: str) -> HttpResponse:
    if chosen.pk != request.user.pk and chosen.is_protected:
        return redirect(reverse("unlock", args=[chosen.pk], query={"next": onward}))
    devices.switch(request, chosen)
    return redirect(onward)
