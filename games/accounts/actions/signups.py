"""Who may make an account, and whether it is made out of a guest."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from games.accounts.actions import devices
from games.accounts.models import Player, SignupInvitation
from games.lib import random_tokens

INVITATION_LASTS = timedelta(days=7)


def open_invitations() -> QuerySet[SignupInvitation]:
    return SignupInvitation.objects.filter(expires_at__gt=timezone.now()).order_by("pk")


def make_invitation() -> SignupInvitation:
    return SignupInvitation.objects.create(
        token=random_tokens.new(), expires_at=timezone.now() + INVITATION_LASTS
    )


def withdraw_invitation(number: int) -> bool:
    """False if it was not open."""
    return bool(open_invitations().filter(pk=number).delete()[0])


def invitation_in(request: HttpRequest) -> SignupInvitation | None:
    return open_invitations().filter(token=token_in(request)).first()


def guests_here(request: HttpRequest) -> list[Player]:
    return [each for each in devices.players(request) if each.is_guest]


def guest_signing_up(request: HttpRequest) -> Player | None:
    """Only one who has said "Yes, I am Mia". Anyone else gets a new account, beside the guests."""
    chosen = request.GET.get("guest") if request.path == reverse("account_signup") else None
    return next((each for each in guests_here(request) if str(each.pk) == chosen), None) if chosen else None


def token_in(request: HttpRequest) -> str:
    return request.GET.get("invitation", "").replace("\0", "")
