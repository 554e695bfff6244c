"""Who may sit at a table, and who may see one. Children meet only their group."""

from typing import NamedTuple

from django.db import connection
from django.utils.translation import gettext as _

from games.accounts.groups.models import Role
from games.accounts.models import Player, SiteSettings
from games.lib.database import Pool
from games.lib.refusals import Refusal
from games.matches.domain import seating
from games.matches.domain.table import Seat, Table, Visibility

_ACQUAINTANCE = """
    SELECT ARRAY(SELECT group_id FROM accounts_membership WHERE player_id = %(player)s),
        ARRAY(
            SELECT blocked_id FROM accounts_block WHERE blocker_id = %(player)s
            UNION SELECT blocker_id FROM accounts_block WHERE blocked_id = %(player)s
        ),
        ARRAY(SELECT player_id FROM accounts_membership WHERE group_id = %(home)s)
"""


class Newcomer(NamedTuple):
    """What must be known to seat someone. It is looked up first, and judged under the match's lock."""

    seat: Seat
    groups: frozenset[int]
    avoided: frozenset[int]  # Those whom they block, or who block them.
    home: int | None  # A child's group.
    circle: frozenset[int]  # Its members.
    is_guest: bool = False

    @classmethod
    def of(cls, player: Player) -> "Newcomer":
        with connection.cursor() as cursor:
            cursor.execute(_ACQUAINTANCE, {"player": player.pk, "home": player.managed_by_id})
            return cls._from_row(player, cursor.fetchone())

    @classmethod
    async def found_by(cls, pool: Pool, player: Player) -> "Newcomer":
        """For the event loop."""
        [row] = await pool.query(_ACQUAINTANCE, {"player": player.pk, "home": player.managed_by_id})
        return cls._from_row(player, row)

    @classmethod
    def _from_row(cls, player: Player, row: tuple[list[int], ...]) -> "Newcomer":
        groups, avoided, circle = map(frozenset, row)
        seat = Seat(player.pk, player.name, player.avatar)
        return cls(seat, groups, avoided, player.managed_by_id, circle, player.is_guest)


def is_welcome(table: Table, newcomer: Newcomer) -> bool:
    # Those whom a rematch waits for count too, unless it is the group's, and so closed to any outsider.
    company = {*table.people, *(() if table.group else table.expected)} - {newcomer.seat.player}
    if newcomer.avoided.intersection(table.people) or (table.group and table.group not in newcomer.groups):
        return False
    return newcomer.home is None or (table.options.visibility != "public" and company <= newcomer.circle)


def admit(table: Table, newcomer: Newcomer, seat: Seat | None = None) -> Table:
    """Once a child has sat down, the table is their group's."""
    if table.seat_of(newcomer.seat.player) is not None:
        return table
    seating.require_a_free_seat(table, newcomer.seat.player)
    if newcomer.is_guest:
        seating.require_unrated(table)
    if not is_welcome(table, newcomer):
        raise not_welcome()
    return seating.join(table.but(group=table.group or newcomer.home), seat or newcomer.seat)


def not_welcome() -> Refusal:
    # The same words whatever the reason, so that nobody learns who has blocked them.
    return Refusal("forbidden", _("You cannot sit at this table."))


def require_open_for_matches(switches: SiteSettings) -> None:
    if not switches.new_matches_open:
        raise Refusal(
            "forbidden",
            _("The site is about to have a short rest, so no new matches can start. Try again soon."),
        )


def group_for(host: Player, visibility: Visibility, chosen: int | None, switches: SiteSettings) -> int | None:
    """The group that a table with this visibility belongs to."""
    if visibility == "public":
        if host.is_child:
            raise Refusal("forbidden", _("You can play only with your own group."))
        if not switches.lobby_open:
            raise Refusal("forbidden", _("This site has no public tables."))
    if visibility != "group":
        return host.managed_by_id
    groups = [group for group in host.roles if chosen in (None, group)]
    if len(groups) != 1:
        raise Refusal("invalid", "group: " + _("Name one of your groups."))
    return groups[0]


def may_see(table: Table, player: Player) -> bool:
    """Someone who left may look on, but not at the running match of a group that they are no longer in."""
    if table.seat_of(player.pk) is not None:
        return True
    has_left = table.seat_of(player.pk, even_if_left=True) is not None
    if has_left and (table.has_ended or not table.group or table.group in player.roles):
        return True
    return may_watch(table, player)


def may_watch(table: Table, player: Player) -> bool:
    """For someone who has not sat there."""
    role = player.roles.get(table.group or 0)
    if player.moderates or role == Role.MANAGER:
        return True
    visibility = table.options.visibility
    return (visibility == "group" and role is not None) or (visibility == "public" and not player.is_child)
