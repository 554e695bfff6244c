"""Playing again with the same people, bots and options."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.lib.refusals import Refusal
from games.matches.domain import codes, seating
from games.matches.domain.table import Moment, Seat, Table
from games.matches.domain.who_may_sit import Newcomer, admit, not_welcome


def reserve_id(table: Table, moment: Moment, *, instead_of: str | None) -> Table:
    """The id is stored on the old table first, so two people who ask at once get the same rematch."""
    if not table.policy.has_host:
        raise Refusal("forbidden", _("At this table, the organiser deals."))
    if table.status != "finished":
        raise Refusal("not_finished", _("Only a finished match can have a rematch."))
    return table.replace(rematch=codes.new_id()) if table.rematch == instead_of else table


def open_table(former: Table, number: int, asker: Newcomer, moment: Moment) -> Table:
    """A table with the bots of the match before, and the person who asked."""
    own_seat = _taken_again(former, number, asker.seat)
    table = seating.open_table(str(former.rematch), own_seat, former.options, (), moment)
    seats = tuple(
        _same_seat(former, other) if seat.bot else table.seats[0]
        for other, seat in enumerate(former.seats)
        if seat.bot or other == number
    )
    expected = tuple(
        player for player in former.people if player != table.host and player not in asker.avoided
    )
    return table.replace(
        seats=seats,
        expected=expected,
        group=former.group or asker.own_group,
        policy=former.policy,
        rematch_of=former.id,
        former_dealer=former.deal["dealer"] if former.deal else None,
    )


def accept(former: Table, number: int, newcomer: Newcomer, table: Table, moment: Moment) -> Table:
    """Takes the same seat again. The cards are dealt as soon as everyone is back."""
    if newcomer.seat.player in table.removed:
        raise not_welcome()
    seat = _taken_again(former, number, newcomer.seat)
    table = admit(table, newcomer, seat)
    if table.status != "waiting":
        return table
    if former.owner in table.people and table.owner != former.owner:
        table = table.replace(owner=former.owner)
    return seating.start(table, moment) if not table.expected and len(table.seats) > 1 else table


def touch(former: Table, moment: Moment) -> Table:
    """A new revision makes its result page look at the rematch again."""
    return former.replace(touched_at=moment.now)


def _taken_again(former: Table, number: int, now: Seat) -> Seat:
    """Its player may have changed their name, their device or their settings since."""
    before = _same_seat(former, number)
    return replace(
        now, head_start_ms=before.head_start_ms, earlier_wins=before.earlier_wins, former_number=number
    )


def _same_seat(former: Table, number: int) -> Seat:
    seat = former.seats[number]
    return Seat(
        seat.player,
        seat.name,
        seat.avatar,
        seat.bot,
        head_start_ms=seat.head_start_ms,
        earlier_wins=former.wins(number),
        former_number=number,
    )
