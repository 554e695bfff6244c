"""Who may sit at a table, and who may see one. Children meet only their group."""

from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.matches.domain import seating
from games.matches.domain.table import MOST_AT_A_DEVICE, Seat, Table, Visibility


class Person(Protocol):
    """The parts of a `Player` that these rules read."""

    pk: Any
    managed_by_id: int | None

    @property
    def moderates(self) -> bool: ...

    @property
    def roles(self) -> dict[int, str]: ...

    @property
    def is_child(self) -> bool: ...

    def manages(self, group: int | None) -> bool: ...


class Newcomer(NamedTuple):
    """What must be known to seat someone. It is looked up first, and judged under the match's lock."""

    seat: Seat
    groups: frozenset[int]
    avoided: frozenset[int]  # By a block, or by an adult who keeps them apart.
    own_group: int | None  # A child's group.
    own_group_members: frozenset[int]
    is_guest: bool = False


def is_welcome(table: Table, newcomer: Newcomer) -> bool:
    # Players expected at a rematch count too. At a group's table, they can only be its members.
    others = {*table.people, *(() if table.group else table.expected)} - {newcomer.seat.player}
    if newcomer.avoided.intersection(table.people) or (table.group and table.group not in newcomer.groups):
        return False
    return newcomer.own_group is None or (
        table.options.visibility != "public" and others <= newcomer.own_group_members
    )


def admit(table: Table, newcomer: Newcomer, seat: Seat | None = None) -> Table:
    """Once a child has sat down, the table is their group's."""
    if table.seat_of(newcomer.seat.player) is not None:
        return table
    seating.require_a_free_seat(table, newcomer.seat.player)
    if newcomer.is_guest:
        seating.require_unrated(table)
    if not is_welcome(table, newcomer):
        raise not_welcome()
    table = seating.join(table.replace(group=table.group or newcomer.own_group), seat or newcomer.seat)
    seating.require_own_devices_if_rated(table)
    if (
        newcomer.seat.device
        and sum(each.device == newcomer.seat.device for each in table.seats) > MOST_AT_A_DEVICE
    ):
        raise Refusal("full", _("Four players at most can share one screen."))
    return table


def not_welcome() -> Refusal:
    # The same words whatever the reason, so that nobody learns who has blocked them.
    return Refusal("forbidden", _("You cannot sit at this table."))


def group_for(host: Person, visibility: Visibility, chosen: int | None, *, lobby_open: bool) -> int | None:
    """The group that a table with this visibility belongs to."""
    if visibility == "public":
        if host.is_child:
            raise Refusal("forbidden", _("You can play only with your own group."))
        if not lobby_open:
            raise Refusal("forbidden", _("This site has no public tables."))
    if visibility != "group":
        return host.managed_by_id
    groups = [group for group in host.roles if chosen in (None, group)]
    if len(groups) != 1:
        raise Refusal("invalid", "group: " + _("Name one of your groups."))
    return groups[0]


def may_see(table: Table, player: Person) -> bool:
    """Someone who left may look on, but not at the running match of a group that they are no longer in."""
    if table.seat_of(player.pk) is not None:
        return True
    has_left = table.seat_of(player.pk, even_if_left=True) is not None
    if has_left and (table.has_ended or not table.group or table.group in player.roles):
        return True
    return may_watch(table, player)


def may_watch(table: Table, player: Person) -> bool:
    """For someone who has not sat there."""
    if player.moderates or player.manages(table.group):
        return True
    if table.in_tournament and not table.group:
        return bool(table.owner == player.pk)
    if table.options.visibility == "group":
        return table.group in player.roles
    return table.options.visibility == "public" and not player.is_child
