"""All of a match, once it has ended."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, NotRequired

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from games import engine
from games.bots import Level
from games.lib.refusals import Refusal
from games.matches.domain.table import Seat, Status, Table


class SeatInRecord(TypedDict):
    player: int | None
    name: str
    bot: Level | None
    left_at: int | None
    joined_at: NotRequired[int]


class Record(TypedDict):
    format: Literal[1]
    id: str
    status: Status
    rules: Mapping[str, Any]
    dealer: int | None
    started_at: str | None
    ended_at: str | None
    rated: bool
    void: bool
    seats: list[SeatInRecord]
    hands: list[list[engine.Card]]
    top: engine.Card | None
    draw_pile: list[engine.Card]
    moves: list[engine.Move]
    winner: int | None


def record(table: Table) -> Record:
    """A table that was abandoned before the deal has a record with no cards."""
    if not table.has_ended:
        raise Refusal("not_finished", _("The record opens when the match has ended."))
    deal = table.deal
    return {
        "format": 1,
        "id": table.id,
        "status": table.status,
        "rules": table.options.rules,
        "dealer": deal["dealer"] if deal else None,
        "started_at": _timestamp(table.started_at),
        "ended_at": _timestamp(table.ended_at),
        "rated": table.options.rated,
        "void": table.void,
        "seats": [_seat(seat) for seat in table.seats],
        "hands": deal["hands"] if deal else [],
        "top": deal["top"] if deal else None,
        "draw_pile": deal["draw_pile"] if deal else [],
        "moves": list(table.moves),
        "winner": table.game.winner if table.game else None,
    }


def _seat(seat: Seat) -> SeatInRecord:
    shown = SeatInRecord(player=seat.player, name=seat.shown_name, bot=seat.bot, left_at=seat.left_at)
    if seat.joined_at:
        shown["joined_at"] = seat.joined_at
    return shown


def _timestamp(moment: datetime | None) -> str | None:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None
