"""Who may sit at a table. Children meet only their group. `games.matches.access` says who may see one."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.matches.domain import seating, watching
from games.matches.domain.table import MOST_AT_A_DEVICE, Seat, Table


class Newcomer(NamedTuple):
    """What must be known to seat someone. It is looked up first, and judged under the match's lock."""

    seat: Seat
    groups: frozenset[int]
    # By a block, by an adult who keeps them apart, or as a stranger to a child's device.
    avoided: frozenset[int]
    own_group: int | None  # A child's group.
    circle: frozenset[int] | None  # All whom a child, or a guest beside one, may meet. None for anyone else.
    is_guest: bool = False


def is_welcome(table: Table, newcomer: Newcomer) -> bool:
    # Players expected at a rematch count too. At a group's table, they can only be its members.
    others = {*table.people, *(() if table.group else table.expected)} - {newcomer.seat.player}
    if newcomer.avoided.intersection(table.people) or (table.group and table.group not in newcomer.groups):
        return False
    return newcomer.circle is None or (table.options.visibility != "public" and others <= newcomer.circle)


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
    strangers = set() if newcomer.circle is None else set(table.watchers) - newcomer.circle
    return watching.remove(table, {newcomer.seat.player, *newcomer.avoided, *strangers})


def not_welcome() -> Refusal:
    # The same words whatever the reason, so that nobody learns who has blocked them.
    return Refusal("forbidden", _("You cannot sit at this table."))
