"""The people whom a player has met, and blocking them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.forms.account import BlockForm
from games.accounts.models import Player
from games.matches import access
from games.matches.actions import blocking
from games.web import buttons
from games.web.current_player import require_player
from games.web.decorators import deed


@require_safe
@login_required
def show(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    blocked = Player.objects.filter(pk__in=viewer.player.blocks.values("blocked"))
    known = access.played_with(viewer).exclude(pk__in=blocked)[:50]
    return render(request, "accounts/friends.html", {"known": known, "blocked": blocked})


@deed
def block(request: HttpRequest) -> HttpResponse:
    viewer, asked = viewers.require(request), BlockForm.read(request.POST)
    other = Player.objects.filter(pk=asked["player"]).first() or Player.objects.known_as(
        asked["name"] or "", viewer.groups
    )
    if other and access.may_report_or_block(viewer, other):
        blocking.block(viewer, other)
    else:
        messages.error(request, _("Nobody has that name."))
    return redirect("friends")


@deed
def unblock(request: HttpRequest) -> HttpResponse:
    blocking.unblock(require_player(request), buttons.number(request, "player"))
    return redirect("friends")
