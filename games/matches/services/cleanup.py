"""Deletes expired rows, and guests who never played and whom no device can bring back."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import (
    GUESTS_CAN_RETURN_FOR,
    Device,
    GuestCode,
    GuestLoginLink,
    Login,
    Player,
    RateLimitCounter,
    SentForm,
    Session,
    ShownSecret,
    SignupInvitation,
)
from games.matches import access
from games.matches.models import Invitation, JoinRequest, Seat, UnseenResult
from games.matches.models.cluster import Process
from games.matches.services import join_requests, personal_data

DEVICES_KEPT_FOR = timedelta(days=366)  # Their cookie has expired by then.
IDLE_GUESTS_KEPT_FOR = timedelta(days=31)
SENT_FORMS_KEPT_FOR = timedelta(days=1)
UNSEEN_RESULTS_KEPT_FOR = timedelta(days=30)


def delete_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Device.objects.filter(used_at__lt=now - DEVICES_KEPT_FOR).delete()
    Login.objects.filter(logged_out_at__lt=now - DEVICES_KEPT_FOR).delete()
    SignupInvitation.objects.filter(expires_at__lt=now).delete()
    GuestLoginLink.objects.filter(expires_at__lt=now).delete()
    GuestCode.objects.filter(expires_at__lt=now).delete()
    ShownSecret.objects.filter(expires_at__lt=now).delete()
    SentForm.objects.filter(sent_at__lt=now - SENT_FORMS_KEPT_FOR).delete()
    RateLimitCounter.objects.filter(ends_at__lt=now).delete()
    Process.objects.filter(heard_at__lt=now - timedelta(days=1)).delete()
    Invitation.objects.filter(sent_at__lt=now - access.INVITATION_LASTS).delete()
    UnseenResult.objects.filter(match__ended_at__lt=now - UNSEEN_RESULTS_KEPT_FOR).delete()
    JoinRequest.objects.filter(asked_at__lt=now - join_requests.LASTS).delete()
    played = Seat.objects.filter(
        Q(match__started_at__isnull=False) | Q(match__ended_at=None), player__isnull=False
    )
    guests = Player.objects.filter(
        is_guest=True, barred_until=None, solved_puzzles=None, date_joined__lt=now - IDLE_GUESTS_KEPT_FOR
    )
    reachable = Login.objects.filter(Q(logged_out_at=None) | Q(logged_out_at__gt=now - GUESTS_CAN_RETURN_FOR))
    guests = guests.exclude(pk__in=played.values("player")).exclude(pk__in=reachable.values("player"))
    for guest in guests[:1000]:
        personal_data.delete(guest)
