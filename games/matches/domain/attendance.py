"""What changes when players come and go: who hosts, whom a bot covers, and whether a table is deserted."""

from django.utils.translation import gettext as _

from games.lib.refusals import Refusal
from games.matches.domain import arrivals, slap_round, system_clock
from games.matches.domain.table import Moment, Table


def take_attendance(table: Table, moment: Moment) -> Table:
    if table.has_ended:
        return table
    table = _with_a_host(system_clock.compensate(table, moment.now), moment)
    if table.not_arrived or table.begins_at:
        table = arrivals.note(table, moment)
    if table.status != "playing" or not table.is_live:
        return table
    if table.waiting_since < moment.up_since:
        # The server restarted, which must cost nobody a turn or a slap round.
        table = slap_round.excuse(table, *range(len(table.seats)))
        table = table.replace(waiting_since=moment.now, deserted_since=None)
    table = _noting_absence(table, moment)
    attended = any(seat.person in moment.present and not seat.covered for seat in table.seats)
    if attended and table.deserted_since:
        return table.replace(
            deserted_since=None, waiting_since=moment.now if is_bots_turn(table) else table.waiting_since
        )
    if not attended and not table.deserted_since:
        return table.replace(deserted_since=moment.now)
    return table


def is_bots_turn(table: Table) -> bool:
    seat = table.seats[table.state.turn]
    return seat.person is None or seat.covered


def cover(table: Table, number: int) -> Table:
    return slap_round.excuse(table, number).with_seat(number, covered=True)


def resume(table: Table, player: int, moment: Moment) -> Table:
    number = table.seat_of(player)
    if number is None or table.has_ended or not table.seats[number].covered:
        return table
    table = table.with_seat(number, covered=False)
    return table.replace(waiting_since=moment.now) if table.state.turn == number else table


def require_host(table: Table, player: int) -> None:
    if table.host != player or not table.policy.has_host:
        raise Refusal("forbidden", _("Only the host can do that."))
    if table.paused_by_organiser:
        raise paused_by_organiser()


def paused_by_organiser() -> Refusal:
    return Refusal("illegal", _("The organiser has paused every table."))


def _noting_absence(table: Table, moment: Moment) -> Table:
    if not table.policy.covers_the_absent:
        return table
    is_awaited = table.turn_seconds is None and not (table.is_stopped or is_bots_turn(table))
    is_away = is_awaited and table.seats[table.state.turn].person not in moment.present
    since = max(table.away_since or moment.now, table.waiting_since) if is_away else None
    return table if since == table.away_since else table.replace(away_since=since)


def _with_a_host(table: Table, moment: Moment) -> Table:
    """Someone who is there stands in for an absent host, who gets the table back on returning."""
    if not table.policy.has_host:
        return table
    if table.owner == table.host and table.host in moment.present and table.seat_of(table.host) is not None:
        return table
    people = table.people
    there = [player for player in people if player in moment.present]
    owner = table.owner if table.owner in people else (there or people)[0]
    # Over days people come one at a time, and the first to look in should not be able to force live play.
    may_stand_in = len(there) >= (1 if table.is_live or table.status == "waiting" else 2)
    if owner in there:
        host = owner
    elif table.host in there or (table.host in people and not may_stand_in):
        host = table.host
    else:
        host = there[0] if may_stand_in else owner
    return table if (owner, host) == (table.owner, table.host) else table.replace(owner=owner, host=host)
