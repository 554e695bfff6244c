"""Deletes expired rows, and guests who never played."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import (
    GuestCode,
    GuestLoginLink,
    Player,
    RateLimitCounter,
    SentForm,
    Session,
    ShownSecret,
)
from games.matches.models import Invitation, JoinRequest, Seat, UnseenResult
from games.matches.models.cluster import Process
from games.matches.services import invitations, join_requests, personal_data, screens

IDLE_GUESTS_KEPT_FOR = timedelta(days=31)
SENT_FORMS_KEPT_FOR = timedelta(days=1)
UNSEEN_RESULTS_KEPT_FOR = timedelta(days=30)


def delete_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    GuestLoginLink.objects.filter(expires_at__lt=now).delete()
    GuestCode.objects.filter(expires_at__lt=now).delete()
    ShownSecret.objects.filter(expires_at__lt=now).delete()
    SentForm.objects.filter(sent_at__lt=now - SENT_FORMS_KEPT_FOR).delete()
    RateLimitCounter.objects.filter(ends_at__lt=now).delete()
    Process.objects.filter(heard_at__lt=now - timedelta(days=1)).delete()
    Invitation.objects.filter(sent_at__lt=now - invitations.INVITATION_LASTS).delete()
    UnseenResult.objects.filter(match__ended_at__lt=now - UNSEEN_RESULTS_KEPT_FOR).delete()
    JoinRequest.objects.filter(asked_at__lt=now - join_requests.LASTS).delete()
    screens.delete_unused()
    played = Seat.objects.filter(
        Q(match__started_at__isnull=False) | Q(match__ended_at=None), player__isnull=False
    )
    guests = Player.objects.filter(
        is_guest=True, barred_until=None, solved_puzzles=None, date_joined__lt=now - IDLE_GUESTS_KEPT_FOR
    )
    for guest in guests.exclude(pk__in=played.values("player"))[:1000]:
        personal_data.delete(guest)
