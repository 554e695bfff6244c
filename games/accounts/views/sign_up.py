"""Making an account, beside whoever is on the device already."""

from typing import Any

from allauth.account.views import SignupView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.accounts import door
from games.accounts.actions import devices, signups
from games.accounts.models import SiteSettings
from games.accounts.views import recovery
from games.groups.models import JoiningLink
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.web.current_player import require_player


class SignUp(SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        """Shows the recovery code on the way to wherever the new player was going."""
        onward = super().form_valid(form)["Location"]
        player = require_player(self.request)
        if invitation := signups.invitation_in(self.request):
            audit_log.write(player, Deed.SIGN_UP, text=invitation.pk)
        elif link := group_link_in(self.request):
            audit_log.write(player, Deed.SIGN_UP_FOR_GROUP, group=link.group_id)
        return recovery.redirect_to_code(self.request, player, onward)


def sign_up(request: HttpRequest) -> HttpResponse:
    devices.refuse_if_barred(request)
    require_open_to(request)
    door.let_through(request)
    is_unasked = request.method != "POST" and "guest" not in request.GET
    if is_unasked and (guests := signups.guests_here(request)):
        return render(request, "accounts/are_you_a_guest.html", {"guests": guests})
    response: HttpResponse = SignUp.as_view()(request)
    return response


def group_link_in(request: HttpRequest) -> JoiningLink | None:
    return JoiningLink.objects.filter(token=signups.token_in(request)).first()


def require_open_to(request: HttpRequest) -> None:
    """An invitation always works, whether it is the owner's or a group's."""
    is_open = SiteSettings.current().signups_open and not door.is_outside(request)
    if not (is_open or signups.invitation_in(request) or group_link_in(request)):
        message = (
            _("This invitation no longer works. Ask for a new one.")
            if signups.token_in(request)
            else _("This site takes no new accounts without an invitation. Ask the adult who runs it.")
        )
        raise Refusal("forbidden", message)
