"""Who may make an account, and whether it is made out of a guest."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import devices, door
from games.accounts.groups.models import JoiningLink
from games.accounts.models import Player, SignupInvitation, SiteSettings
from games.lib.refusals import Refusal

INVITATION_LASTS = timedelta(days=7)


def open_invitations() -> QuerySet[SignupInvitation]:
    return SignupInvitation.objects.filter(expires_at__gt=timezone.now()).order_by("pk")


def make_invitation() -> SignupInvitation:
    return SignupInvitation.objects.create(
        token=secrets.token_urlsafe(16), expires_at=timezone.now() + INVITATION_LASTS
    )


def invitation_in(request: HttpRequest) -> SignupInvitation | None:
    return open_invitations().filter(token=_token_in(request)).first()


def group_link_in(request: HttpRequest) -> JoiningLink | None:
    return JoiningLink.objects.filter(token=_token_in(request)).first()


def require_open_to(request: HttpRequest) -> None:
    """The owner's invitation always works. A group's gets past the door, where sign-ups are open at all."""
    is_welcome = SiteSettings.current().signups_open and (
        not door.is_outside(request) or group_link_in(request) is not None
    )
    if not (is_welcome or invitation_in(request)):
        message = (
            _("This invitation no longer works. Ask for a new one.")
            if _token_in(request)
            else _("This site takes no new accounts without an invitation. Ask the adult who runs it.")
        )
        raise Refusal("forbidden", message)


def guests_here(request: HttpRequest) -> list[Player]:
    return [each for each in devices.players(request) if each.is_guest]


def guest_signing_up(request: HttpRequest) -> Player | None:
    """Only one who has said "Yes, I am Mia". Anyone else gets a new account, beside the guests."""
    chosen = request.GET.get("guest") if request.path == reverse("account_signup") else None
    return next((each for each in guests_here(request) if str(each.pk) == chosen), None) if chosen else None


def _token_in(request: HttpRequest) -> str:
    return request.GET.get("invitation", "").replace("\0", "")
