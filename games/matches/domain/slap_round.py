"""A slap round in time: who is waited for, and when it closes. `engine.slap_race` does the judging."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games import bots
from games.engine import slap_race
from games.engine.moves import SlapOutcome
from games.matches.domain.table import Banked, Moment, Seat, SlapRound, Table

LENGTH = timedelta(milliseconds=slap_race.ROUND_MS)
JUMP_WINDOW = timedelta(seconds=1.5)
LATE_SLAP_GRACE = timedelta(seconds=1)
SERVER_WAS_AWAY = timedelta(seconds=2)
MILLISECOND = timedelta(milliseconds=1)


def open_round(table: Table, moment: Moment) -> Table:
    """Fixes who is timed. The bots' times are drawn now, and stay sealed until the close."""
    racers = table.state.others(table.state.turn)
    awaited, jumped, slowest_bot_ms = set(), set(), 0
    reactions: dict[int, slap_race.Reaction | None] = {}
    for number in racers if len(racers) > 1 else ():
        seat = table.seats[number]
        if seat.person is None:
            ms = _bots_reaction_ms(seat, moment)
            reactions[number] = slap_race.count(ms, ms, jumped=False, head_start_ms=seat.head_start_ms)
            slowest_bot_ms = max(slowest_bot_ms, ms)
        elif table.is_live and seat.person in moment.able_to_slap and not seat.covered:
            awaited.add(number)
            if just_slapped(seat.person, moment):
                jumped.add(number)
        elif not table.is_live and (oldest := _oldest_settled(seat, moment)):
            reactions[number] = counted(oldest, seat)
            table = table.with_seat(number, bank=tuple(each for each in seat.bank if each is not oldest))
    waits_for_bots = table.is_live and table.options.bot_delay_ms > 0
    bots_done_at = moment.now + (slowest_bot_ms if waits_for_bots else 0) * MILLISECOND
    return table.replace(
        slap_round=SlapRound(moment.now, bots_done_at, frozenset(awaited), frozenset(jumped), reactions)
    )


def slap(table: Table, number: int, claim_ms: float, arrived_at: datetime) -> Table:
    """Only a timed racer's first slap counts, and only within the round's length."""
    current = table.slap_round
    if current is None or number not in current.awaited or arrived_at > current.opened_at + LENGTH:
        return table
    reaction = slap_race.count(
        claim_ms,
        max(0, (arrived_at - current.opened_at) / MILLISECOND),
        jumped=number in current.jumped,
        head_start_ms=table.seats[number].head_start_ms,
    )
    reactions = {**current.reactions, number: reaction}
    return table.replace(slap_round=replace(current, awaited=current.awaited - {number}, reactions=reactions))


def excuse(table: Table, *numbers: int) -> Table:
    """Stops waiting for these racers, who then count as untimed. Stored slaps stand."""
    current = table.slap_round
    if current is None or current.awaited.isdisjoint(numbers):
        return table
    return table.replace(slap_round=replace(current, awaited=current.awaited.difference(numbers)))


def closes_at(current: SlapRound) -> datetime:
    return current.opened_at + LENGTH if current.awaited else current.bots_done_at


def outcome(table: Table, current: SlapRound, moment: Moment) -> SlapOutcome:
    server_was_away = moment.now - closes_at(current) > SERVER_WAS_AWAY
    misses = {} if server_was_away else dict.fromkeys(sorted(current.awaited))
    return slap_race.judge(table.state.others(table.state.turn), current.reactions | misses, moment.chance)


def just_slapped(player: int, moment: Moment) -> bool:
    return player in moment.stray_slaps and abs(moment.now - moment.stray_slaps[player]) <= JUMP_WINDOW


def just_closed(table: Table, at: datetime) -> bool:
    return table.round_closed_at is not None and at - table.round_closed_at <= LATE_SLAP_GRACE


def counted(banked: Banked, seat: Seat) -> slap_race.Reaction | None:
    return banked.reaction and banked.reaction._replace(ms=banked.reaction.ms - seat.head_start_ms)


def _bots_reaction_ms(seat: Seat, moment: Moment) -> int:
    if character := seat.character:
        return character.reaction_ms(moment.chance)
    return bots.reaction_ms(seat.bot or bots.COVER_LEVEL, moment.chance)


def _oldest_settled(seat: Seat, moment: Moment) -> Banked | None:
    """A try whose answer may still be on its way is not a miss yet."""
    return next((each for each in seat.bank if each.reaction or moment.now > each.cued_at + LENGTH), None)
