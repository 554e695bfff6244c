"""What follows when staff add or remove an authenticator."""

from typing import Any

from allauth.mfa.signals import authenticator_added, authenticator_removed
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts import devices, player_changes
from games.accounts.models import Player
from games.moderation import audit_log


@receiver(authenticator_added)
def _added(request: HttpRequest, user: Player, **details: Any) -> None:
    """Logins and tokens that were had with the password alone must not gain staff powers now."""
    devices.log_out_elsewhere(user, devices.key_of(request))
    user.tokens.all().delete()  # Each deletion closes the sockets that it let in.


@receiver(authenticator_removed)
def _removed(user: Player, **details: Any) -> None:
    audit_log.write(user, f"remove the second factor of player {user.pk}", "their own")
    player_changes.announce(user.pk)
