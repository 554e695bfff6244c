"""The turn clock and every other deadline of a table, and what happens when each passes."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from games.engine.turn import moves_hands
from games.matches.domain import arrivals, attendance, bot_moves, pace, play, seating, slap_round
from games.matches.domain.table import Moment, Table

ABANDONED_AFTER = timedelta(days=30)
ASYNC_WHEN_DESERTED_FOR = timedelta(minutes=2)
TIME_TO_LOOK_MS = 800
MISSED_BY_THE_SERVER = timedelta(seconds=5)
PATIENCE_WITH_THE_ABSENT = timedelta(seconds=30)
PATIENCE_WITH_NO_CLOCK = {"live": timedelta(minutes=5), "async": timedelta(days=3)}


class Wait(NamedTuple):
    until: datetime
    then: Callable[[Table, Moment], Table]


def due_at(table: Table) -> datetime | None:
    return min((wait.until for wait in _waits(table)), default=None)


def advance(table: Table, moment: Moment) -> Table:
    """Does all that is due. With nothing due it gives the same table, so firing twice is harmless."""
    while True:
        table = attendance.take_attendance(table, moment)
        due = next((wait for wait in _waits(table) if wait.until <= moment.now), None)
        if due is None:
            return table
        table = due.then(table, moment)


def restart(table: Table, moment: Moment, *, stopped_at: datetime) -> Table:
    """After a restore. Waiting begins again, and what was set for a time is as far off as it was."""
    gap = moment.now - stopped_at
    return table.replace(
        touched_at=moment.now,
        waiting_since=moment.now,
        deserted_since=table.deserted_since and moment.now,
        away_since=None,
        paused_at=table.paused_at and moment.now,
        deals_at=table.deals_at and table.deals_at + gap,
        begins_at=table.begins_at and table.begins_at + gap,
        ends_at=table.ends_at and table.ends_at + gap,
    )


def turn_deadline(table: Table) -> datetime | None:
    seconds = table.turn_seconds
    if seconds is None or not _keeps_people_waiting(table):
        return None
    return table.waiting_since + timedelta(seconds=seconds)


def coverable_at(table: Table) -> datetime | None:
    """When a player may ask a bot to take another's turn. With a live clock, the bot moves unasked."""
    if table.turn_seconds is not None:
        return None if table.is_live else turn_deadline(table)
    patience = PATIENCE_WITH_NO_CLOCK[table.options.pace]
    return table.waiting_since + patience if _keeps_people_waiting(table) else None


def _keeps_people_waiting(table: Table) -> bool:
    """Unless the policy says otherwise, only someone at another device is kept waiting."""
    if table.status != "playing" or table.slap_round or table.is_stopped:
        return False
    return not attendance.is_bots_turn(table) and (table.devices > 1 or table.policy.times_every_turn)


def _waits(table: Table) -> Iterator[Wait]:
    if table.has_ended:
        return
    yield Wait(table.touched_at + ABANDONED_AFTER, seating.abandon)
    if table.paused_by_organiser:  # However long it lasts, since the whole room has stopped.
        if table.slap_round:
            yield Wait(slap_round.closes_at(table.slap_round), play.close_round)
        return
    if table.status == "waiting":
        if table.deals_at:
            yield Wait(table.deals_at if table.free_seats else table.waiting_since, seating.fill_and_start)
        return
    if table.ends_at:
        yield Wait(table.ends_at, play.call_time)
    if table.begins_at:
        yield Wait(table.begins_at, arrivals.begin)
        return
    # One person among bots keeps nobody waiting, and comes back to the slap races that they left.
    may_turn_async = table.policy.when_deserted == "turn_async"
    if table.deserted_since and may_turn_async and not table.paused_at and len(table.people) > 1:
        yield Wait(table.deserted_since + ASYNC_WHEN_DESERTED_FOR, pace.turn_async)
    yield from _live_waits(table) if table.is_live else _async_waits(table)


def _live_waits(table: Table) -> Iterator[Wait]:
    if (
        not (table.paused_at or table.deserted_since)
        and (table.version or attendance.is_bots_turn(table))  # Nothing happens before a person's first move.
        and (number := bot_moves.bot_playing_out_of_turn(table)) is not None
    ):
        # A person gets a fair chance to move first.
        pause = _bot_pause(table) * (1 if attendance.is_bots_turn(table) else 3)
        yield Wait(
            _unless_choosing(table, table.waiting_since + pause), partial(play.make_bot_move, number=number)
        )
    if table.slap_round:
        yield Wait(slap_round.closes_at(table.slap_round), play.close_round)
    elif table.paused_at:
        yield Wait(table.paused_at + pace.LONGEST_PAUSE, pace.unpause)
    elif deadline := turn_deadline(table):
        yield Wait(deadline, _turn_runs_out)
    elif table.away_since and _keeps_people_waiting(table):
        yield Wait(table.away_since + PATIENCE_WITH_THE_ABSENT, _turn_runs_out)
    elif table.policy.covers_unasked and (out_of_patience := coverable_at(table)):
        yield Wait(out_of_patience, _turn_runs_out)
    elif attendance.is_bots_turn(table) and (
        table.policy.when_deserted == "play_on" or not table.deserted_since
    ):
        yield Wait(_unless_choosing(table, table.waiting_since + _bot_pause(table)), play.make_bot_move)


def _async_waits(table: Table) -> Iterator[Wait]:
    """Only a person with a real choice is waited for. A private table waits until a cover is asked for."""
    at_once = table.waiting_since
    if table.slap_round:
        yield Wait(at_once, play.close_round)
    elif attendance.is_bots_turn(table):
        yield Wait(at_once, play.make_bot_move)
    elif play.only_action(table):
        yield Wait(at_once, play.make_forced_move)
    elif table.policy.covers_unasked and (out_of_patience := coverable_at(table)):
        yield Wait(out_of_patience, _turn_runs_out)
    elif table.options.visibility != "private" and (deadline := turn_deadline(table)):
        yield Wait(deadline, _turn_runs_out)


def _unless_choosing(table: Table, when: datetime) -> datetime:
    return max(when, table.choosing_until or when)


def _bot_pause(table: Table) -> timedelta:
    """People need longer to see a new colour, and longer still for a new hand or a slap round's times."""
    last = next((move for move in reversed(table.moves) if move["type"] != "penalty_draw"), None)
    pause = table.options.bot_delay_ms
    longer = min(2 * pause, max(pause, TIME_TO_LOOK_MS))
    if last and ("loser" in last or moves_hands(last)):
        pause += longer
    elif last and "color" in last:
        pause += longer // 2
    return timedelta(milliseconds=pause)


def _turn_runs_out(table: Table, moment: Moment) -> Table:
    deadline = turn_deadline(table)
    if deadline and moment.now - deadline > MISSED_BY_THE_SERVER:
        return table.replace(waiting_since=moment.now)
    if table.is_live or table.policy.covers_unasked:
        return attendance.cover(table, table.state.turn)
    return play.make_bot_move(table, moment)
