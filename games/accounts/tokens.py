"""Bearer tokens, for programs."""

import hashlib
import secrets

from django.db import DEFAULT_DB_ALIAS

from games.accounts.models import Player, Token
from games.lib.database import Pool

# Written out, since this runs for every call and the ORM takes longer to build it than Postgres to answer.
_FIELDS = Player._meta.concrete_fields
_NAMES = [field.attname for field in _FIELDS]
_OWNER = f"""
    SELECT {", ".join(f'"{field.column}"' for field in _FIELDS)} FROM accounts_player
    WHERE is_active AND id = (SELECT player_id FROM accounts_token WHERE digest = %(digest)s)
"""


def issue(player: Player, label: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=digest(token))
    return token


async def owner(pool: Pool, token: str) -> Player | None:
    for row in await pool.query(_OWNER, {"digest": digest(token)}):
        return Player.from_db(DEFAULT_DB_ALIAS, _NAMES, row)
    return None


def digest(token: str) -> str:
    # A token is too random to guess, so a quick hash is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
