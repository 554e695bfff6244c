"""What the host, or a waiting player, can do about other seats during a match."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.lib.refusals import Refusal
from games.matches.domain import attendance, deadlines, play, seating
from games.matches.domain.table import Moment, Table


def set_head_start(table: Table, moment: Moment, *, seat: int | str, ms: int) -> Table:
    number = seating.number_of(table, seat)
    seating.require_seat(table, number)
    seating.require_unrated(table)
    if table.has_ended:
        play.require_playing(table)
    if ms < table.seats[number].usual_head_start_ms:
        raise Refusal("illegal", _("A grown-up gave this head start, so it stays."))
    if table.slap_round:
        raise Refusal("illegal", _("Wait until this slap round is over."))
    return table if table.seats[number].head_start_ms == ms else table.with_seat(number, head_start_ms=ms)


def hand_to_cover(table: Table, moment: Moment, *, asker: int, number: int) -> Table:
    """Anyone seated may ask when a turn is overdue. Live, the host may also cover someone who is away."""
    play.seated(table, asker)
    play.require_playing(table)
    seating.require_seat(table, number)
    seat, coverable_at = table.seats[number], deadlines.coverable_at(table)
    if number == table.state.turn and seat.person != asker and coverable_at and coverable_at <= moment.now:
        if table.turn_seconds is not None:
            return play.make_bot_move(table, moment)
        # The bot stays until they return. Otherwise each of their turns would be overdue.
        return attendance.cover(attendance.resume(table, asker, moment), number)
    if not table.is_live:
        raise Refusal("illegal", _("That player still has time."))
    attendance.require_host(table, asker)
    if seat.person is None or seat.covered:
        return table
    if seat.person in moment.present:
        raise Refusal("illegal", _("That player is here."))
    return attendance.cover(table, number)


def set_bot_delay(table: Table, moment: Moment, *, ms: int) -> Table:
    if table.has_ended:  # Before the deal is fine.
        play.require_playing(table)
    return table.replace(options=replace(table.options, bot_delay_ms=ms))
