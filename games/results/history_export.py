"""A history as a file. It is streamed a page at a time, so its length costs no memory."""

import csv
import io
from collections.abc import AsyncIterator, Iterable
from datetime import datetime
from typing import Literal

import msgspec
from django.http import StreamingHttpResponse
from django.utils import timezone
from typing_extensions import TypedDict

from games.accounts.viewers import Viewer
from games.lib.bridge import in_thread
from games.matches.domain import records
from games.matches.models import Result, Seat
from games.matches.storage import repository
from games.results import history

_COLUMNS = (
    "id",
    "created_at",
    "seconds",
    "status",
    "pace",
    "rated",
    "players",
    "winner",
    "result",
    "won_by_stand_in",
    "void",
)


class Summary(TypedDict):
    id: str
    status: str
    pace: str
    rated: bool
    created_at: datetime
    seconds: int | None
    players: list[str]
    winner: str | None
    won_by_stand_in: bool
    result: Result
    void: bool


def summary(seat: Seat) -> Summary:
    match = seat.match
    players = [each.name for each in match.seated]
    return {
        "id": match.id,
        "status": match.status,
        "pace": match.pace,
        "rated": match.rated,
        "created_at": match.created_at,
        "seconds": match.seconds,
        "players": players,
        "winner": None if match.winner is None else players[match.winner],
        "won_by_stand_in": match.won_by_stand_in,
        "result": seat.result,
        "void": match.void,
    }


def download(
    viewer: Viewer, filters: history.Filters, kind: Literal["csv", "ndjson"]
) -> StreamingHttpResponse:
    zone = timezone.get_current_timezone()

    def chunk(cursor: str) -> tuple[bytes, str | None]:
        with timezone.override(zone):
            page = history.page(viewer.player, viewer, filters, cursor, size=100)
            content = _rows(page.seats) if kind == "csv" else _records(page.seats)
        return content, page.next

    async def chunks() -> AsyncIterator[bytes]:
        if kind == "csv":
            yield ("\ufeff" + ",".join(_COLUMNS) + "\r\n").encode()  # Excel needs the mark to read Armenian.
        cursor: str | None = ""
        while cursor is not None:
            content, cursor = await in_thread(chunk, cursor)
            yield content

    content_type = "text/csv; charset=utf-8" if kind == "csv" else "application/x-ndjson"
    headers = {"Content-Disposition": f'attachment; filename="matches.{kind}"'}
    return StreamingHttpResponse(chunks(), content_type=content_type, headers=headers)


def _rows(seats: Iterable[Seat]) -> bytes:
    text = io.StringIO()
    for seat in seats:
        row: dict[str, object] = {**(facts := summary(seat)), "players": ", ".join(facts["players"])}
        row["created_at"] = timezone.localtime(facts["created_at"]).strftime("%Y-%m-%d %H:%M:%S")
        csv.writer(text).writerow(_harmless(row[column]) for column in _COLUMNS)
    return text.getvalue().encode()


def _harmless(cell: object) -> object:
    """A spreadsheet would run a name such as -A1 as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell


def _records(seats: Iterable[Seat]) -> bytes:
    tables = repository.load_tables([seat.match_id for seat in seats if seat.match.ended_at])
    return b"".join(msgspec.json.encode(records.record(table)) + b"\n" for table in tables)
