"""A player's own pages: settings, devices and tokens."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import login_list, viewers
from games.accounts.access import may_open_private_pages, require_adult
from games.accounts.actions import devices, tokens
from games.accounts.forms.account import SettingsForm, TokenForm
from games.accounts.models import Player
from games.accounts.views import language
from games.lib import random_tokens
from games.web import buttons, shown_secrets
from games.web.current_player import require_player
from games.web.decorators import deed, password_required

MOST_TOKENS = 10


@login_required
def edit_settings(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=Player.objects.get(pk=require_player(request).pk))
    if form.is_valid():
        form.instance.save(update_fields=SettingsForm.Meta.fields)
        messages.success(request, _("Saved."))
        response = redirect("settings")
        if language.may_change_the_devices(request):  # The cookie would outrank "like my device".
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return response
    return render(request, "accounts/settings.html", {"form": form})


@password_required
def list_devices(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    if request.method == "POST":
        devices.step_aside(request)
        devices.log_out_everywhere(viewer.player)
        return redirect("account_login")
    return render(
        request, "accounts/devices.html", {"devices": login_list.active_logins(viewer.player, viewer.device)}
    )


@password_required
def api_tokens(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    require_adult(player)
    form = TokenForm(request.POST or None)
    if form.is_valid():
        if player.tokens.count() >= MOST_TOKENS:
            form.add_error(None, _("You can have %(most)d tokens at most.") % {"most": MOST_TOKENS})
        else:
            return shown_secrets.redirect_to(
                request, request.path, tokens.issue(player, form.cleaned_data["label"])
            )
    shown = shown_secrets.read(request, str)
    token = shown if shown and player.tokens.filter(digest=random_tokens.digest(shown)).exists() else None
    return render(
        request,
        "accounts/tokens.html",
        {"form": form, "token": token, "tokens": player.tokens.order_by("pk")},
    )


@deed
def revoke_token(request: HttpRequest) -> HttpResponse:
    """If the password is due, the page asks for it."""
    viewer = viewers.require(request)
    if may_open_private_pages(viewer):
        tokens.revoke(viewer.player, buttons.number(request, "token"))
    return redirect("tokens")
