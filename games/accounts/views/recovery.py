"""Getting back in: with a recovery code, or by email."""

from typing import Any

from allauth.account.views import PasswordResetFromKeyView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.access import require_adult
from games.accounts.actions import devices, recovery
from games.accounts.forms.account import PasswordForm, RecoveryForm
from games.accounts.models import Player
from games.lib import client_address
from games.web import shown_secrets
from games.web.current_player import require_player
from games.web.redirects import safe_path


@transaction.atomic
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    if form.is_valid():
        # The code is too long to guess, so an account that is under attack can still use it.
        rate_limits.spend(rate_limits.BAD_PASSWORDS_PER_ADDRESS, client_address.of(request))
        player = Player.objects.answering_to(form.cleaned_data["name"])
        if player and player.is_active and recovery.code_fits(player, form.cleaned_data["code"]):
            player.set_password(form.cleaned_data["password"])
            player.save(update_fields=["password"])
            return _after_a_reset(request, player)
        form.add_error(None, _("That name and code do not go together. Try again."))
    return render(request, "accounts/recover.html", {"form": form})


def redirect_to_code(request: HttpRequest, player: Player, onward: str) -> HttpResponse:
    """Makes a new recovery code, and shows it on the way to `onward`."""
    secret = player.pk, recovery.new_code(player)
    return shown_secrets.redirect_to(request, reverse("recovery-code"), secret, next=onward)


class ResetByEmail(PasswordResetFromKeyView):  # type: ignore[misc]
    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        form.save()
        return _after_a_reset(self.request, form.user)


def _after_a_reset(request: HttpRequest, player: Player) -> HttpResponse:
    """Whoever had the old password may have made the last recovery code, so it is replaced too."""
    devices.step_aside(request)  # The new code is not for whoever happens to be the current player.
    recovery.revoke_logins(player)
    messages.success(request, _("Your password is changed. The old recovery code is used up."))
    return redirect_to_code(request, player, reverse("account_login"))


def show_code(request: HttpRequest) -> HttpResponse:
    """Shows the code that was just made. Another takes the password."""
    onward = safe_path(request.GET.get("next", ""))
    player_id, code = shown_secrets.read(request, tuple[int, str]) or (0, "")
    player = Player.objects.filter(pk=player_id).first()
    if player and recovery.code_fits(player, code):
        return render(request, "accounts/recovery_code.html", {"onward": onward, "code": code})
    return _ask_for_another(request, onward)


@login_required
def _ask_for_another(request: HttpRequest, onward: str) -> HttpResponse:
    player = require_player(request)
    require_adult(player)
    form = PasswordForm(request)
    if form.is_valid():
        return redirect_to_code(request, player, onward)
    return render(request, "accounts/recovery_code.html", {"form": form})
