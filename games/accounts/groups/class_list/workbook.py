"""A program that reads a workbook from standard input, and prints its visible sheets as JSON.

It is a process of its own because the reader makes room for every cell between the first and the last.
One stray cell in a far corner would take all the server's memory.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 512 * 1024 * 1024
MOST_SHEETS = 50
UNREADABLE = 3  # An exit status. Any other failure means that the workbook is too large.


def rows_of(sheet: CalamineSheet, most_rows: int) -> list[tuple[int, list[str]]]:
    """Those that hold anything, with their numbers."""
    rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
    filled = ((number, cells) for number, cells in rows if any(str(cell).strip() for cell in cells))
    return [(number, list(map(as_text, cells))) for number, cells in islice(filled, most_rows)]


def as_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def main(most_rows: int) -> None:
    with suppress(ValueError):  # macOS has no such limit, so there only the time limit holds.
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    shown = [
        each.name
        for each in book.sheets_metadata
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    ]
    json.dump(
        [(name, rows_of(book.get_sheet_by_name(name), most_rows)) for name in shown[:MOST_SHEETS]], sys.stdout
    )


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]))
    except CalamineError as error:
        sys.exit(1 if "limit exceeded" in str(error) else UNREADABLE)
