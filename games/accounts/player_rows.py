"""Reads a `Player` from a row of plain SQL.

Tokens and cookies are looked up for every call and socket, and the ORM takes longer to build such a query
than Postgres to answer it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS

from games.accounts.models import Player

COLUMNS = ", ".join(f'player."{field.column}"' for field in Player._meta.concrete_fields)
_NAMES = [field.attname for field in Player._meta.concrete_fields]


def read(values: Sequence[Any]) -> Player:
    return Player.from_db(DEFAULT_DB_ALIAS, _NAMES, values)
