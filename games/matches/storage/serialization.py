"""Turns a `Table` into rows of the tables in `models`, and back."""

from collections.abc import Iterable
from functools import reduce
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict

from games import engine
from games.engine.replay import redo
from games.matches.domain import notice_schedule, points
from games.matches.domain.deadlines import due_at
from games.matches.domain.table import Options, Seat, Table

Row = dict[str, Any]
Rows = dict[str, list[Row]]  # By kind.

_KEYS = ("owner", "host", "group")
_NOT_IN_THE_MATCH_ROW = {"options", "seats", "deal", "moves", "game", "receipts", *_KEYS}
_SAME_IN_THE_MATCH_ROW = [name for name in Table.__struct_fields__ if name not in _NOT_IN_THE_MATCH_ROW]
_COLUMNS = [*_SAME_IN_THE_MATCH_ROW, *(f"{name}_id" for name in _KEYS)]
_values_of = attrgetter(*_SAME_IN_THE_MATCH_ROW, *_KEYS)


def match_row(table: Table) -> Row:
    return {
        **dict(zip(_COLUMNS, _values_of(table), strict=True)),
        **asdict(table.options),
        "version": table.version,
        "turn": table.state.turn if table.status == "playing" else None,
        "winner": table.game.winner if table.game else None,
        "won_by_stand_in": table.won_by_stand_in,
        "due_at": due_at(table),
    }


def changed_rows(before: Table | None, after: Table) -> Rows:
    """`before` is None for a new match. A kind with no rows is left out."""
    key = {"match_id": after.id}
    rows: Rows = {"match": [match_row(after)]}
    if before is None or (before.seats, before.has_ended) != (after.seats, after.has_ended):
        rows["reseated"] = [{**key, "seats": len(after.seats)}]
        rows["seat"] = [_seat_row(after, number) for number in range(len(after.seats))]
    if after.deal and not (before and before.deal):
        rows["deal"] = [{**key, "cards": after.deal}]
    version, receipts = (before.version, before.receipts) if before else (0, frozenset())
    if moves := after.moves[version:]:
        rows["move"] = [
            {**key, "version": number, "data": move} for number, move in enumerate(moves, version + 1)
        ]
    if accepted := after.receipts - receipts:
        rows["receipt"] = [{**key, "seat": seat, "digest": digest} for seat, digest in accepted]
    if after.said and (said := after.said[-1]).revision == after.revision:
        rows["phrase"] = [{**key, **asdict(said), "player_id": said.player}]
    if to_tell := notice_schedule.to_tell_of_the_end(before, after):
        rows["unseen"] = [{**key, "player_id": player} for player in to_tell]
    if notices := notice_schedule.for_change(before, after):
        rows["notice"] = notices
    return rows


def merged(changes: Iterable[Rows]) -> Rows:
    together: Rows = {}
    for change in changes:
        for kind, rows in change.items():
            together.setdefault(kind, []).extend(rows)
    return together


def read_table(
    match: Row,
    seats: list[Row],
    deal: Any,
    moves: list[Any],
    receipts: list[list[int]],
    known: Table | None = None,
) -> Table:
    """The game is replayed rather than stored, so it can never disagree with the record.

    Given an earlier table of the match, `moves` are only those since then.
    """
    if known and known.game:
        game: engine.State | None = reduce(redo, moves, known.game)
        moves = [*known.moves, *moves]
    else:
        game = engine.replay(deal, moves) if deal else None
    fields = {name: match[name] for name in _SAME_IN_THE_MATCH_ROW}
    return Table(
        **{
            name: msgspec.convert(value, Table.__annotations__[name], str_keys=True)
            for name, value in fields.items()
        },
        options=msgspec.convert(match, Options),
        **{name: match[f"{name}_id"] for name in _KEYS},
        seats=tuple(msgspec.convert({**seat, "player": seat["player_id"]}, Seat) for seat in seats),
        deal=deal,
        moves=tuple(moves),
        game=game,
        receipts=frozenset((seat, digest) for seat, digest in receipts),
    )


def _seat_row(table: Table, number: int) -> Row:
    seat = table.seats[number]
    return {
        **asdict(seat),
        "match_id": table.id,
        "number": number,
        "player_id": seat.player,
        "bot_avatar": "" if seat.player else seat.avatar,
        "points": points.of(table, number),
        "is_open": seat.person is not None and not table.has_ended,
        "match_created_at": table.created_at,
    }
