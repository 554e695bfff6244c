"""An event's results as a workbook. From a CSV file, a name such as 007 would be read as a number."""

import io
from collections.abc import Iterable, Iterator, Sequence

import xlsxwriter
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches.models import Match

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Row = Sequence[str | float | None]


def _seats(matches: Iterable[Match]) -> Iterator[Row]:
    yield _("Table"), _("Began"), _("Name"), _("Result"), _("Points")
    words = {"won": _("Won"), "lost": _("Lost"), "unfinished": _("Not finished")}
    for number, match in enumerate(matches, 1):
        began = f"{timezone.localtime(match.created_at):%Y-%m-%d %H:%M}"
        for seat in match.seated:
            name = _("%(name)s (bot)") % {"name": seat.name} if seat.bot else seat.name
            if match.void:
                yield number, began, name, _("Does not count"), None
            elif match.winner not in (None, seat.number) and seat.result == "unfinished":
                yield number, began, name, _("Away"), None
            else:
                is_stand_in = match.won_by_stand_in and match.winner == seat.number
                result = (
                    _("A bot won in %(name)s's place") % {"name": name} if is_stand_in else words[seat.result]
                )
                yield number, began, name, result, seat.points and round(seat.points, 1)


def download(
    name: str, players: Sequence[Row], matches: Iterable[Match], notes: Sequence[str] = ()
) -> HttpResponse:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for title, rows in ((_("Players"), players), (_("Tables"), _seats(matches))):
            sheet = workbook.add_worksheet(title)
            sheet.add_write_handler(str, type(sheet).write_string)  # Never a formula or a link.
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, None if number else workbook.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            sheet.autofit()
        # After the fitting, and past an empty row, so that they neither widen a column nor get sorted.
        workbook.worksheets()[0].write_column(len(players) + 1, 0, notes)
    headers = {"Content-Disposition": f'attachment; filename="{name}.xlsx"'}
    return HttpResponse(file.getvalue(), content_type=_XLSX, headers=headers)
