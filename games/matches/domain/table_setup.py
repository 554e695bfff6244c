"""What the host can change before the deal."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.matches.domain import codes, seating
from games.matches.domain.table import Moment, Options, Table


def set_options(table: Table, moment: Moment, *, options: Options, group: int | None) -> Table:
    seating.require_waiting(table)
    if options.capacity < len(table.seats) + len(table.expected):
        raise Refusal("illegal", _("More players than that are here already."))
    seating.require_ratable(options)
    if options.rated and any(
        seat.bot or seat.head_start_ms > seat.usual_head_start_ms for seat in table.seats
    ):
        raise seating.not_ratable()
    seating.require_own_devices_if_rated(table.replace(options=options))
    if table.group and (options.visibility == "public" or group not in (None, table.group)):
        raise Refusal("illegal", _("This table is for one group only. Open a new table for anyone else."))
    seats = tuple(seating.with_usual_head_start(seat, options) for seat in table.seats)
    return table.replace(options=options, seats=seats, group=table.group or group)


def reorder(table: Table, moment: Moment, *, order: Sequence[int]) -> Table:
    """`order` has every seat's number, in the new order."""
    seating.require_waiting(table)
    if sorted(order) != list(range(len(table.seats))):
        raise seating.seats_changed()
    return table.replace(seats=tuple(table.seats[number] for number in order))


def move_up(table: Table, moment: Moment, *, seat: int | str) -> Table:
    order = list(range(len(table.seats)))
    if (number := seating.number_of(table, seat)) in order[1:]:
        order[number - 1 : number + 1] = number, number - 1
    return reorder(table, moment, order=order)


def renew_code(table: Table, moment: Moment) -> Table:
    seating.require_waiting(table)
    return table.replace(code=codes.new_code(), watchers=())
