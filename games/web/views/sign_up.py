"""Making an account, beside whoever is on the device already."""

from typing import Any

from allauth.account.views import SignupView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.accounts import devices, door, signups
from games.moderation import audit_log
from games.web.current_player import require_player
from games.web.views import recovery


class SignUp(SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        """Shows the recovery code on the way to wherever the new player was going."""
        onward = super().form_valid(form)["Location"]
        player = require_player(self.request)
        if invitation := signups.invitation_in(self.request):
            audit_log.write(player, f"sign up with invitation {invitation.pk}", "the invitation link")
        elif link := signups.group_link_in(self.request):
            audit_log.write(player, f"sign up to join group {link.group_id}", "the group's invitation link")
        return recovery.redirect_to_code(self.request, player, onward)


def sign_up(request: HttpRequest) -> HttpResponse:
    devices.refuse_if_barred(request)
    signups.require_open_to(request)
    door.let_through(request)
    is_unasked = request.method != "POST" and "guest" not in request.GET
    if is_unasked and (guests := signups.guests_here(request)):
        return render(request, "account/are_you_a_guest.html", {"guests": guests})
    response: HttpResponse = SignUp.as_view()(request)
    return response
