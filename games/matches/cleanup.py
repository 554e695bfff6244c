"""Deletes what has expired of invitations, requests, unseen results and stopped processes."""

from datetime import timedelta

from django.utils import timezone

from games.matches import access
from games.matches.actions import join_requests
from games.matches.models import Invitation, JoinRequest, Process, UnseenResult

UNSEEN_RESULTS_KEPT_FOR = timedelta(days=30)


def delete_expired() -> None:
    now = timezone.now()
    Process.objects.filter(heard_at__lt=now - timedelta(days=1)).delete()
    Invitation.objects.filter(sent_at__lt=now - access.INVITATION_LASTS).delete()
    UnseenResult.objects.filter(match__ended_at__lt=now - UNSEEN_RESULTS_KEPT_FOR).delete()
    JoinRequest.objects.filter(asked_at__lt=now - join_requests.LASTS).delete()
