"""Ways back in without a password: an account's recovery code, and a one-use login link."""

import secrets
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.accounts.actions import devices, password_guesses, tokens
from games.accounts.models import LoginLink, Player
from games.lib import random_tokens, readable_codes

LOGIN_LINK_LASTS = timedelta(minutes=15)


def new_code(player: Player) -> str:
    """Replaces the one before. Only its hash is kept."""
    code = "-".join(readable_codes.draw(4) for _ in range(4))
    player.recovery_digest = _digest(code)
    player.save(update_fields=["recovery_digest"])
    return code


def code_fits(player: Player, typed: str) -> bool:
    return secrets.compare_digest(player.recovery_digest, _digest(typed))


def revoke_logins(player: Player) -> None:
    """After a reset, whoever had the old password keeps nothing that they made with it."""
    tokens.revoke(player)
    LoginLink.objects.filter(player=player).delete()
    devices.log_out_everywhere(player)
    password_guesses.forgive(player)


def new_login_link(player: Player) -> str:
    """Replaces the one before."""
    token, until = random_tokens.new(), timezone.now() + LOGIN_LINK_LASTS
    fields = {"digest": random_tokens.digest(token), "group": player.managed_by_id, "expires_at": until}
    LoginLink.objects.update_or_create(player=player, defaults=fields)
    return token


def holder_of_login_link(token: str, *, use: bool) -> Player | None:
    valid = LoginLink.objects.filter(
        Q(player__is_guest=True) | Q(player__managed_by=F("group"), player__managed_by__archived_at=None),
        digest=random_tokens.digest(token),
        expires_at__gt=timezone.now(),
        player__is_active=True,
    )
    found = valid.select_related("player").first()
    # Of two who use it at once, only one deletes a row.
    return found.player if found and (not use or valid.delete()[0]) else None


def _digest(code: str) -> str:
    return random_tokens.digest(readable_codes.read(code))
