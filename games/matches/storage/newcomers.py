"""Looks up what `permissions` must know to seat a player."""

from django.db import connection

from games.accounts.models import Player
from games.matches.domain.permissions import Newcomer
from games.matches.domain.table import Seat

_RELATIONS = """
    SELECT ARRAY(SELECT group_id FROM accounts_membership WHERE player_id = %(player)s),
        ARRAY(
            SELECT blocked_id FROM accounts_block WHERE blocker_id = %(player)s
            UNION SELECT blocker_id FROM accounts_block WHERE blocked_id = %(player)s
        ),
        ARRAY(SELECT player_id FROM accounts_membership WHERE group_id = %(group)s)
"""


def load(player: Player) -> Newcomer:
    with connection.cursor() as cursor:
        cursor.execute(_RELATIONS, {"player": player.pk, "group": player.managed_by_id})
        groups, avoided, members = map(frozenset, cursor.fetchone())
    seat = Seat(player.pk, player.name, player.avatar)
    return Newcomer(seat, groups, avoided, player.managed_by_id, members, player.is_guest)
