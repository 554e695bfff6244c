"""Who is playing: the players on this browser."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import devices
from games.accounts.models import Player
from games.web.decorators import get_or_post
from games.web.forms.account import PasswordForm
from games.web.forms.devices import DeviceButtonsForm
from games.web.forms.guest_name import NameForm
from games.web.redirects import safe_path


@get_or_post
def who(request: HttpRequest) -> HttpResponse:
    asked = DeviceButtonsForm.read(request.POST)
    if asked["player"]:
        return switch_to(request, devices.player(request, asked["player"]), safe_path(asked["next"]))
    if asked["remove"]:
        leaving = devices.player(request, asked["remove"])
        if leaving == request.user:
            logout(request)
        else:
            devices.remove(request, leaving)
        return redirect("who")
    if request.method == "POST":
        devices.require_room(request)
    form, onward = NameForm(request, is_another=True), safe_path(request.GET.get("next", ""))
    if form.player():
        return redirect(onward)
    return render(
        request, "start/who.html", {"form": form, "players": devices.players(request), "onward": onward}
    )


@get_or_post
def unlock(request: HttpRequest, player_id: int) -> HttpResponse:
    player = devices.player(request, player_id)
    form = PasswordForm(request, player)
    if form.is_valid():
        devices.switch(request, player.pk)
        return redirect(safe_path(request.GET.get("next", "")))
    return render(request, "start/unlock.html", {"form": form, "player": player})


def switch_to(request: HttpRequest, player: Player, onward: str) -> HttpResponse:
    if player != request.user and player.is_protected:
        return redirect(reverse("unlock", args=[player.pk], query={"next": onward}))
    devices.switch(request, player.pk)
    return redirect(onward)
