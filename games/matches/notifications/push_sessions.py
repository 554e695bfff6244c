"""A push subscription lasts as long as the login that made it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts import sessions
from games.accounts.models import Player, Session
from games.matches.models.notifications import NotificationChannel


@contextmanager
def keeping_push(request: HttpRequest) -> Iterator[None]:
    """For a page that gives the same player a new session, as a new password does."""
    before = request.session.session_key
    channels = list(NotificationChannel.objects.filter(session=before)) if before else []
    yield
    for channel in channels:
        if channel.player_id == request.user.pk and request.session.session_key not in (None, before):
            channel.session_id = request.session.session_key
            channel.save()


@receiver(post_delete, sender=Session)
def _logged_out(instance: Session, **details: Any) -> None:
    """An old subscription has no session, so it may be this browser's."""
    if instance.player_id:
        NotificationChannel.objects.filter(player=instance.player_id, kind="push", session=None).delete()


@receiver(sessions.logged_out_everywhere)
def _logged_out_everywhere(player: Player, **details: Any) -> None:
    NotificationChannel.objects.filter(player=player, kind="push").delete()
