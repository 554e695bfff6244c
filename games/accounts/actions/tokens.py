"""Bearer tokens, for programs."""

import secrets

from games.accounts import player_changes
from games.accounts.models import Player, Token
from games.lib import random_tokens


def issue(player: Player, label: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=random_tokens.digest(token))
    return token


def revoke(player: Player, token_id: int | None = None) -> None:
    """One token, or with None all of them. Each server then closes the sockets that they let in."""
    found = player.tokens.all() if token_id is None else player.tokens.filter(pk=token_id)
    if found.delete()[0]:
        player_changes.announce(player.pk)
