"""What follows when staff add or remove an authenticator. allauth tells of those only by its signals."""

from typing import Any

from django.http import HttpRequest

from games.accounts import player_changes
from games.accounts.actions import devices, tokens
from games.accounts.models import Player
from games.moderation import audit_log
from games.moderation.deeds import Deed


def after_adding(request: HttpRequest, user: Player, **details: Any) -> None:
    """Logins and tokens that were had with the password alone must not gain staff powers now."""
    devices.log_out_elsewhere(user, devices.key_of(request))
    tokens.revoke(user)


def after_removing(user: Player, **details: Any) -> None:
    audit_log.write(user, Deed.RESET_SECOND_FACTOR, player=user.pk)
    player_changes.announce(user.pk)
