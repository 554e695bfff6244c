"""A one-use link to another device: a guest's own, or one with which an adult hands a player back."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import access, viewers
from games.accounts.actions import devices, recovery
from games.accounts.models import Player
from games.lib import site_address
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.web import links, shown_secrets
from games.web.current_player import require_player
from games.web.decorators import get_or_post


@login_required
def make_own(request: HttpRequest) -> HttpResponse:
    if not require_player(request).is_guest:
        raise Refusal("forbidden", _("You have an account, so just log in on the other device."))
    return _make_or_show(request, require_player(request), reverse("settings"))


@get_or_post
@login_required
def hand_back(request: HttpRequest, player_id: int) -> HttpResponse:
    adult, player = viewers.require(request), Player.objects.filter(pk=player_id, is_active=True).first()
    if not (player and access.may_hand_back(adult, player)):
        raise Refusal("not_found", _("There is no such player."))
    if request.method == "POST":
        audit_log.write(adult.player, Deed.HAND_BACK, player=player.pk)
    if player.managed_by_id:
        return _make_or_show(request, player, reverse("child", args=[player.managed_by_id, player.pk]))
    return _make_or_show(request, player, reverse("admin:accounts_player_change", args=[player.pk]))


def use(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows the button, since chat apps open every link."""
    devices.refuse_if_barred(request)
    player = recovery.holder_of_login_link(token, use=request.method == "POST")
    if player is None:
        raise Refusal("not_found", _("This link is too old, or has been used. Ask for a new one."))
    if request.method == "POST":
        devices.log_in(request, player)
        return redirect("home")
    return render(request, "accounts/arrive.html", {"guest": player})


def _make_or_show(request: HttpRequest, player: Player, onward: str) -> HttpResponse:
    if request.method == "POST":
        return shown_secrets.redirect_to(request, request.path, recovery.new_login_link(player))
    token, found = shown_secrets.read(request, str), []
    if token and recovery.holder_of_login_link(token, use=False) == player:
        path = reverse("use-login-link", args=[token])
        found.append(links.absolute(request, path))
        if site_address.has_tunnel() and site_address.by_number() and not settings.PUPILS_ORIGIN:
            found.append(site_address.direct() + path)  # A login belongs to the address that it is made at.
    return render(request, "accounts/move.html", {"player": player, "links": found, "onward": onward})
