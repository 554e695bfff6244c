"""Turns a file, or pasted text, into rows of text."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import chardet
from django.utils.translation import gettext as _

from games.accounts import names
from games.groups.class_list import cells, workbook
from games.lib.refusals import Refusal

MOST_NAMES = 500
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 2 * MOST_NAMES, 100, 120
LARGEST_FILE = 1024 * 1024
SECONDS_FOR_A_WORKBOOK = 10

# Allowed any encoding, chardet garbles one Western list in ten.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_DOCUMENT = re.compile(
    r'\s*(<[!?]|<(html|table|svg|meta)\b|\{\\rtf|%PDF|[\[{]\s*["{\[])', re.IGNORECASE
)
_MANY_WORDS = re.compile(r"( [^\s,;]+){7}")
# Copying from a web page or a right-to-left sheet brings these along, unseen.
_STRAY_MARKS = re.compile("[\0\u00ad\u200b\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # None is empty. A sheet that is too long keeps one more than `MOST_ROWS`.
    hidden_rows: int = 0
    is_unicode: bool = True

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


def of_file(content: bytes) -> list[Sheet]:
    if content.startswith(_WORKBOOK_STARTS):
        return _of_workbook(content)
    encoding = chardet.detect(content, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise not_a_list()
    found = of_text(content.decode(encoding, errors="replace"))
    return [sheet._replace(is_unicode=encoding.lower().startswith(("utf", "ascii"))) for sheet in found]


def of_text(text: str) -> list[Sheet]:
    lines = re.split(r"\r\n|\r|\n", _STRAY_MARKS.sub("", text))
    if "<table" in text.casefold():
        message = _("This file is really a web page. Open it, copy the names, and paste them here.")
        raise Refusal("invalid", message)
    prose = (line for line in lines if _MANY_WORDS.search(line) and not re.search(r"\t|[,;|]\S", line))
    if _OTHER_DOCUMENT.match("".join(lines[:20])) or sum(map(len, prose)) * 2 > len(text):
        raise not_a_list()
    if declared := re.fullmatch(r'"?sep=([,;|\t])"?\s*', lines[0]):
        delimiter, lines = declared[1], lines[1:]
    else:
        delimiter = _delimiter(lines)
    sheet = _sheet("", enumerate(_records(lines, delimiter), 1))
    only_row = sheet.rows[0].cells if len(sheet.rows) == 1 else []
    if sum(map(cells.could_be_a_name, only_row)) > 2 and not any(map(cells.heading, only_row)):  # Ani, Bo, Cy
        typed = list(_records(lines, delimiter))[sheet.rows[0].number - 1]
        sheet = _sheet("", enumerate(([cell] for cell in typed), 1))
    return [sheet] if sheet.rows else []


def no_names() -> Refusal:
    return Refusal("invalid", _("There are no names in this list."))


def not_a_list() -> Refusal:
    message = _(
        "This file is not a list of names. "
        "Choose a spreadsheet (.xlsx, .xls, .ods or .csv), or paste the names."
    )
    return Refusal("invalid", message)


def too_many_cells() -> Refusal:
    return Refusal("invalid", _("This workbook has too many cells. Copy the names, and paste them here."))


def _of_workbook(content: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", workbook.__file__, str(MOST_ROWS + 1), str(MOST_COLUMNS)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS_FOR_A_WORKBOOK)
    except subprocess.TimeoutExpired:
        raise too_many_cells() from None
    if done.returncode == workbook.UNREADABLE:
        message = _(
            "This is not a workbook, or it is damaged or has a password. Copy the names, and paste them here."
        )
        raise Refusal("invalid", message)
    if done.returncode == workbook.UNPACKS_TOO_LARGE:
        message = _("Unpacked, this workbook is over %(size)d MiB. Copy the names, and paste them here.")
        raise Refusal("invalid", message % {"size": workbook.LARGEST_UNPACKED // 1024**2})
    if done.returncode:
        raise too_many_cells()
    sheets = (_sheet(name, rows, hidden_rows) for name, rows, hidden_rows in json.loads(done.stdout))
    return [sheet for sheet in sheets if sheet.rows]


def _sheet(name: str, records: Iterable[tuple[int, Sequence[str]]], hidden_rows: int = 0) -> Sheet:
    rows = (Row(number, _tidied(record)) for number, record in records if any(record))
    wanted = (row for row in rows if row.cells[1:] or row.cell(0)[:2] not in ("", "# ", "``"))
    return Sheet(name, list(islice(wanted, MOST_ROWS + 1)), hidden_rows)


def _tidied(record: Sequence[str]) -> list[str]:
    tidy = [cell and names.tidy(_STRAY_MARKS.sub("", cell))[:LONGEST_CELL] for cell in record[:MOST_COLUMNS]]
    while tidy and not tidy[-1]:
        tidy.pop()
    return tidy


def _delimiter(lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', '""', line) for line in islice(filter(str.strip, lines), MOST_ROWS)]
    spread = {each: sum(each in line for line in unquoted) for each in "\t;|,"}
    # A comma comes last, since it may be part of "Smith, Ann".
    if found := next((each for each in "\t;|" if spread[each] * 2 > spread[","]), None):
        return found
    halves = [line.split(", ") for line in unquoted if "," in line]
    full_names = sum(len(pair) == 2 and all(map(cells.could_be_a_name, pair)) for pair in halves)
    # A lone "Mia, Tom" may be two children, and so is each row under "Boys, Girls".
    may_be_two = len(unquoted) == 1 or any(cells.heading(pair[0]) == "children" for pair in halves)
    return "\t" if full_names * 2 > len(halves) and not may_be_two else ","


def _records(lines: list[str], delimiter: str) -> Iterable[list[str]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line, number = 0, 1
    try:
        for record in reader:
            # A cell may have many lines, but its last one closes the quotation.
            if reader.line_num > line + 1 and '"' not in lines[reader.line_num - 1]:
                raise csv.Error
            yield record
            line, number = reader.line_num, number + 1
    except csv.Error:
        message = _("Row %(row)d cannot be read. Look for a quotation mark that is not closed.")
        raise Refusal("invalid", message % {"row": number}) from None
