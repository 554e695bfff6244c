"""Bearer tokens, for programs."""

import hashlib
import secrets

from games.accounts import player_rows
from games.accounts.models import Player, Token
from games.lib.database import Pool

_OWNER = f"""
    SELECT {player_rows.COLUMNS} FROM accounts_player player
    WHERE is_active AND id = (SELECT player_id FROM accounts_token WHERE digest = %(digest)s)
"""


def issue(player: Player, label: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=digest(token))
    return token


async def owner(pool: Pool, token: str) -> Player | None:
    for row in await pool.query(_OWNER, {"digest": digest(token)}):
        return player_rows.read(row)
    return None


def digest(token: str) -> str:
    # A token is too random to guess, so a quick hash is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
