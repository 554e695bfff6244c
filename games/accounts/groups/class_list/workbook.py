"""A program that reads a workbook from standard input, and prints its visible sheets as JSON.

It is a process of its own because the reader makes room for every cell between the first and the last.
One stray cell in a far corner would take all the server's memory.
"""

import io
import json
import os
import resource
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 512 * 1024 * 1024
MOST_SHEETS = 50
# A file's size says little, since a few bytes of an .ods can repeat a cell a million times.
LARGEST_AREA = 1_500_000  # Cells from A1 to each sheet's last one, empty ones too.
MOST_FILLED_CELLS, MOST_CHARACTERS = 200_000, 2_000_000  # Of what is printed.
# Exit statuses. Any other failure means that the workbook took too much memory.
UNREADABLE, TOO_LARGE = 3, 4
_NO_WHOLE_ODS = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    LookupError,
    ValueError,
    RuntimeError,
    EOFError,
    OSError,
)

Row = tuple[int, list[str]]  # Its number, and its cells.


class TooLarge(Exception):
    pass


def refuse_many_repeats(content: bytes) -> None:
    """The reader expands an .ods as it opens it, and past a limit of its own it calls the file unreadable."""
    filled_cells, row_repeats = 0, 1

    def count(element: str, attributes: dict[str, str]) -> None:
        nonlocal filled_cells, row_repeats
        if element == "table:table-row":
            row_repeats = int(attributes.get("table:number-rows-repeated", 1))
        elif "office:value-type" in attributes:
            filled_cells += row_repeats * int(attributes.get("table:number-columns-repeated", 1))
            if filled_cells > LARGEST_AREA:
                raise TooLarge

    parser = expat.ParserCreate()
    parser.StartElementHandler = count
    # Whether another kind of file, or a damaged one, can be read is for the reader to say.
    with suppress(*_NO_WHOLE_ODS), zipfile.ZipFile(io.BytesIO(content)) as archive:
        parser.ParseFile(archive.open("content.xml"))


def filled_rows(sheet: CalamineSheet, most_columns: int) -> Iterator[Row]:
    margin = [""] * (sheet.start or (0, 0))[1]  # The reader leaves out the empty columns on the left.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(str(cell).strip() for cell in cells):
            yield number, list(map(as_text, [*margin, *cells][:most_columns]))


def as_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def visible_sheets(book: CalamineWorkbook, most_rows: int, most_columns: int) -> list[tuple[str, list[Row]]]:
    shown = [
        each.name
        for each in book.sheets_metadata
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    ]
    sheets = []
    area = filled_cells = characters = 0
    for name in shown[:MOST_SHEETS]:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        area += (last_row + 1) * (last_column + 1)
        if area > LARGEST_AREA:
            raise TooLarge
        rows = []
        for number, cells in islice(filled_rows(sheet, most_columns), most_rows):
            filled_cells += sum(map(bool, cells))
            characters += sum(map(len, cells))
            if filled_cells > MOST_FILLED_CELLS or characters > MOST_CHARACTERS:
                raise TooLarge
            rows.append((number, cells))
        sheets.append((name, rows))
    return sheets


def main(most_rows: int, most_columns: int) -> None:
    with suppress(ValueError):  # macOS has no such limit, so there only the other limits hold.
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["RUST_BACKTRACE"] = "0"  # The reader hangs if it tries to print one with no memory left.
    content = sys.stdin.buffer.read()
    refuse_many_repeats(content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sys.stdout.write(json.dumps(visible_sheets(book, most_rows, most_columns)))


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]), int(sys.argv[2]))
    except TooLarge:
        sys.exit(TOO_LARGE)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE)
