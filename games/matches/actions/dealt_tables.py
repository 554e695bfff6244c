"""Tables that are stored already dealt, such as all those of an event."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from games.lib import clock, topics
from games.matches.domain import arrivals, codes, seating
from games.matches.domain.table import Moment, Options, Seat, Table
from games.matches.runtime import table_topics
from games.matches.storage import repository


def deal(
    plan: Sequence[Sequence[Seat]], options: Options, fewest_seats: int, **fields: object
) -> list[Table]:
    """Stores a table for each list of seats, in the caller's transaction. Easy bots make up the numbers.

    The first seat of a list has the first turn.
    """
    return store(
        lambda moment: [_dealt(seats, options, fewest_seats, moment).replace(**fields) for seats in plan]
    )


def store(make: Callable[[Moment], list[Table]]) -> list[Table]:
    """In the caller's transaction. No coordinator need be told: a visit or the sweep loads them."""
    now = clock.now()
    moment = Moment(now, secrets.SystemRandom(), now, frozenset(), frozenset(), {})
    while True:
        tables = make(moment)
        with suppress(repository.CodeTaken):  # The next try draws others.
            repository.insert_tables(tables)
            topics.publish(*{each for table in tables for each in table_topics.of_change(None, table, ())})
            return tables


def _dealt(seats: Sequence[Seat], options: Options, fewest_seats: int, moment: Moment) -> Table:
    first, *others = seats
    options = replace(options, capacity=max(options.capacity, len(seats)))
    table = seating.open_table(codes.new_id(), first, options, [], moment)
    for seat in others:
        table = seating.join(table, seat)
    while len(table.seats) < fewest_seats:
        table = seating.add_bot(table, "easy", moment)
    table = arrivals.expect(seating.start(table, moment, dealer=len(table.seats) - 1), moment).replace(
        revision=1
    )
    return table.replace(deserted_since=moment.now) if table.is_live else table.replace(begins_at=None)
