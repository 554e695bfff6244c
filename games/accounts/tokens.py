"""Bearer tokens, for programs."""

import hashlib
import secrets

from django.db import connection

from games.accounts.models import Player, Token

# Written out, since this runs for every call and the ORM takes longer to build it than Postgres to answer.
_FIELDS = Player._meta.concrete_fields
_OWNER = f"""
    SELECT {", ".join(f'"{field.column}"' for field in _FIELDS)} FROM accounts_player
    WHERE is_active AND id = (SELECT player_id FROM accounts_token WHERE digest = %s)
"""


def issue(player: Player, label: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=digest(token))
    return token


def owner(token: str) -> Player | None:
    with connection.cursor() as cursor:
        cursor.execute(_OWNER, [digest(token)])
        row = cursor.fetchone()
    return Player.from_db(connection.alias, [field.attname for field in _FIELDS], row) if row else None


def digest(token: str) -> str:
    # A token is too random to guess, so a quick hash is enough.
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
