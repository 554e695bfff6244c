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
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY, LARGEST_UNPACKED, MOST_SHEETS = 512 * 1024**2, 20 * 1024**2, 50
# A file's size says little, since a few bytes of an .ods can repeat a cell a million times.
LARGEST_AREA = 1_500_000  # Cells from A1 to each sheet's last one, empty ones too.
MOST_FILLED_CELLS, MOST_CHARACTERS = 200_000, 2_000_000  # Of what is printed.
# Exit statuses. Any other failure means that the workbook took too much memory.
UNREADABLE, TOO_LARGE, UNPACKS_TOO_LARGE = 3, 4, 5
Hidden = dict[str, list[range]]  # Numbers of rows, by the sheet's name.


def elements(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each one's name and attributes, without their namespaces."""
    for _, element in ElementTree.iterparse(archive.open(part), ["start"]):
        yield element.tag.split("}")[-1], {key.split("}")[-1]: value for key, value in element.items()}
        element.clear()


def hidden_in_ods(archive: zipfile.ZipFile) -> Hidden:
    """It counts repeated cells too, since the reader expands them all as it opens the file."""
    hidden: Hidden = {}
    filled_cells, rows, sheet = 0, range(1), []
    for element, has in elements(archive, "content.xml"):
        if element == "table":
            rows, sheet = range(1), hidden.setdefault(has.get("name", ""), [])
        elif element == "table-row":
            rows = range(rows.stop, rows.stop + int(has.get("number-rows-repeated", 1)))
            sheet += [rows] if has.get("visibility", "visible") != "visible" else []
        elif "value-type" in has:
            filled_cells += (rows.stop - rows.start) * int(has.get("number-columns-repeated", 1))
            if filled_cells > LARGEST_AREA:
                sys.exit(TOO_LARGE)
    return hidden


def hidden_in_xlsx(archive: zipfile.ZipFile) -> Hidden:
    links = elements(archive, "xl/_rels/workbook.xml.rels")
    parts = {has["Id"]: has["Target"] for element, has in links if element == "Relationship"}
    hidden: Hidden = {}
    for sheet in [has for element, has in elements(archive, "xl/workbook.xml") if element == "sheet"]:
        number, part = 0, os.path.join("xl", parts[sheet["id"]]).lstrip("/")  # noqa: PTH118
        for row in (has for element, has in elements(archive, part) if element == "row"):
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true"):
                hidden.setdefault(sheet["name"], []).append(range(number, number + 1))
    return hidden


def hidden_rows(content: bytes) -> Hidden:
    """The reader does not say which rows a filter, or the teacher, has hidden."""
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            sys.exit(UNPACKS_TOO_LARGE)
        return hidden_in_ods(archive) if "content.xml" in archive.namelist() else hidden_in_xlsx(archive)
    book = xlrd.open_workbook(None, sys.stderr, file_contents=content, formatting_info=True, ragged_rows=True)
    return {
        sheet.name: [range(at + 1, at + 2) for at, row in sheet.rowinfo_map.items() if row.hidden]
        for sheet in book.sheets()
    }


def visible_sheets(content: bytes, most_rows: int, most_columns: int) -> Iterator[object]:
    """Each one's name, its numbered rows, and how many filled rows are hidden."""
    hidden, book = hidden_rows(content), CalamineWorkbook.from_filelike(io.BytesIO(content))
    visible = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    shown = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == visible]
    area = filled_cells = characters = 0
    for name in shown[:MOST_SHEETS]:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        area += (last_row + 1) * (last_column + 1)
        if area > LARGEST_AREA:
            sys.exit(TOO_LARGE)
        unseen = {number for span in hidden.get(name, ()) for number in span[: last_row + 1]}
        margin = [""] * (sheet.start or (0, 0))[1]  # The reader leaves out the empty columns on the left.
        rows, left_out = list[tuple[int, list[str]]](), 0
        for number, cells in enumerate(sheet.iter_rows(), 1):
            is_filled = len(rows) < most_rows and any(str(cell).strip() for cell in cells)
            left_out += is_filled and number in unseen
            if not is_filled or number in unseen:
                continue
            texts = [str(cell).removesuffix(".0") for cell in [*margin, *cells][:most_columns]]
            rows.append((number, texts))
            filled_cells += sum(map(bool, texts))
            characters += sum(map(len, texts))
            if filled_cells > MOST_FILLED_CELLS or characters > MOST_CHARACTERS:
                sys.exit(TOO_LARGE)
        yield name, rows, left_out


def main(most_rows: int, most_columns: int) -> None:
    with suppress(ValueError):  # macOS has no such limit, so there only the other limits hold.
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["RUST_BACKTRACE"] = "0"  # The reader hangs if it tries to print one with no memory left.
    sys.stdout.write(json.dumps(list(visible_sheets(sys.stdin.buffer.read(), most_rows, most_columns))))


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]), int(sys.argv[2]))
    except Exception as error:  # The three readers have a dozen ways to say that a file is damaged.
        # calamine has one class for all of its errors, so only the text tells of its own limit on cells.
        sys.exit(TOO_LARGE if type(error) is MemoryError or "limit exceeded" in str(error) else UNREADABLE)
