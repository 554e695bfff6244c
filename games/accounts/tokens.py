"""Bearer tokens, for programs."""

import hashlib
import secrets

from games.accounts.models import Player, Token

_OWNER = """
    SELECT * FROM accounts_player
    WHERE is_active AND id = (SELECT player_id FROM accounts_token WHERE digest = %s)
"""


def issue(player: Player, label: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=digest(token))
    return token


def owner(token: str) -> Player | None:
    return next(iter(Player.objects.raw(_OWNER, [digest(token)])), None)


def digest(token: str) -> str:
    # A token is too random to guess, so a quick hash is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
