"""An event's results as a workbook. From a CSV file, a name such as 007 would be read as a number."""

import io
from collections.abc import Iterable, Mapping, Sequence

import xlsxwriter
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches.models import Match, Seat

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Row = Sequence[str | float | None]


def seats(matches: Iterable[Match], rounds: Mapping[str, str] | None = None) -> list[Row]:
    """`rounds` names each match's round, by its id."""
    first = [_("Table"), *([] if rounds is None else [_("Round")]), _("Began")]
    rows: list[Row] = [[*first, _("Name"), _("Result"), _("Points")]]
    for number, match in enumerate(matches, 1):
        began = f"{timezone.localtime(match.created_at):%Y-%m-%d %H:%M}"
        table: Row = [number, *([] if rounds is None else [rounds[match.id]]), began]
        rows += [[*table, *_result(match, seat)] for seat in match.seated]
    return rows


def _result(match: Match, seat: Seat) -> Row:
    name = _("%(name)s (bot)") % {"name": seat.name} if seat.bot else seat.name
    if match.void:
        return name, _("Does not count"), None
    if match.winner not in (None, seat.number) and seat.result == "unfinished":
        return name, _("Away"), None
    words = {"won": _("Won"), "lost": _("Lost"), "unfinished": _("Not finished")}[seat.result]
    if match.won_by_stand_in and match.winner == seat.number:
        words = _("A bot won in %(name)s's place") % {"name": name}
    return name, words, seat.points and round(seat.points, 1)


def download(name: str, sheets: Mapping[str, Sequence[Row]], notes: Sequence[str] = ()) -> HttpResponse:
    """`notes` go under the first sheet."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            sheet.add_write_handler(str, type(sheet).write_string)  # Never a formula or a link.
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, None if number else workbook.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            sheet.autofit()
        # After the fitting, and past an empty row, so that they neither widen a column nor get sorted.
        workbook.worksheets()[0].write_column(len(next(iter(sheets.values()))) + 1, 0, notes)
    headers = {"Content-Disposition": f'attachment; filename="{name}.xlsx"'}
    return HttpResponse(file.getvalue(), content_type=_XLSX, headers=headers)
