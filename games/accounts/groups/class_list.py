"""Reads a class list as teachers really save or paste it. Whatever is a guess gets a note on its row."""

import codecs
import csv
import io
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.accounts import names
from games.lib.refusals import Refusal

MOST_NAMES = 500
_HEADINGS = {
    "first": r"(first|given|fore|preferred|christian|nick) ?names?|first|անուն|vorname|prénom|nombre|имя",
    "last": r"(last|family|sur) ?names?|last|ազգանուն",
    "whole": r"((full|student|pupil|child)('?s)? ?)?names?|students?|pupils?|child(ren)?"
    r"|աշակերտ(ներ)?|անուն,? ազգանուն",
}
_TITLE_WORDS = r"\b(class|grade|year|room|list|roster|register|school|term|report)\b|դասարան|ցուցակ|դպրոց|:$"
_SUMMARY = r"(grand )?total\b|ընդամենը"
_BULLET = r"^(\d+[.)]|\d+\s|[-*•])\s*"


class Entry(NamedTuple):
    row: int
    text: str  # What the row said.
    name: str  # Empty if the row is left out.
    note: str = ""


class _Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))[:80]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_file(content: bytes) -> list[Entry]:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Refusal("invalid", _("This is not a CSV file. Save it as CSV, or paste the names."))
    for mark, encoding in (
        (codecs.BOM_UTF32_LE, "utf-32"),
        (codecs.BOM_UTF16_LE, "utf-16"),
        (codecs.BOM_UTF16_BE, "utf-16"),
    ):
        if content.startswith(mark):
            return read(content.decode(encoding, errors="replace"))
    # UTF-16 without its mark: line ends and commas have a zero byte.
    if content.count(0) > max(1, content.count(b"\n") / 2):
        is_little = content[1::2].count(0) >= content[::2].count(0)
        return read(content.decode("utf-16-le" if is_little else "utf-16-be", errors="replace"))
    try:
        return read(content.decode())
    except UnicodeDecodeError:
        guess = _("The file is not UTF-8, so check this name's letters.")
        entries = read(content.decode("cp1252", errors="replace"))
        return [entry if entry.text.isascii() else entry._replace(note=guess) for entry in entries]


def read(text: str) -> list[Entry]:
    rows = _rows(text.lstrip("\ufeff").replace("\0", ""))
    if len(rows) > 2 * MOST_NAMES:
        raise _too_many()
    for place, row in enumerate(rows[:10]):
        if columns := _headings(row):
            titles = [_left_out(title, _("Left out: it is above the heading.")) for title in rows[:place]]
            body = [each for each in rows[place + 1 :] if _headings(each) != columns]
            entries = titles + _entries(body, columns)
            break
    else:
        entries = _without_a_heading(rows)
    count = sum(bool(entry.name) for entry in entries)
    if count > MOST_NAMES:
        raise _too_many()
    if not count:
        raise Refusal("invalid", _("There are no names in this list."))
    return entries


def _rows(text: str) -> list[_Row]:
    lines = re.split(r"\r\n|\r|\n", text)
    if declared := re.fullmatch(r'"?sep=([,;|\t])"?\s*', lines[0]):
        delimiter, lines[0] = declared[1], ""
    else:
        unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines if line.strip()]
        # A comma comes last, since it may be part of "Smith, Ann".
        spread = {each: sum(each in line for line in unquoted) for each in "\t;|,"}
        delimiter = next((each for each in "\t;|" if spread[each] * 2 > spread[","]), ",")
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    rows, number = [], 1
    try:
        for cells in reader:
            if reader.line_num > number + 2:
                raise csv.Error  # No cell has that many lines: a quotation mark was left open.
            rows.append(_Row(number, [names.tidy(cell) for cell in cells]))
            number = reader.line_num + 1
    except csv.Error:
        message = _("Row %(row)d cannot be read. Look for a quotation mark that is not closed.")
        raise Refusal("invalid", message % {"row": number}) from None
    return [row for row in rows if any(row.cells) and not row.cells[0].startswith(("# ", "```"))]


def _headings(row: _Row) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, cell in enumerate(row.cells):
        words = re.sub(r"[_\s-]+", " ", cell.casefold()).strip(" :*#")
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, words):
                found.setdefault(kind, column)
    return found if found.keys() - {"last"} else {}


def _without_a_heading(rows: list[_Row]) -> list[Entry]:
    if len(rows) == 1 and len(rows[0].cells) > 2 and all(map(_could_be_a_name, filter(None, rows[0].cells))):
        rows = [_Row(rows[0].number, [cell]) for cell in rows[0].cells if cell]  # "Ani, Davit, Nare"
    if len(rows) > 2 * MOST_NAMES:
        raise _too_many()
    titles = []
    while len(rows) > 1 and _looks_like_a_title(rows[0], rows[1:]):
        titles.append(
            _left_out(rows.pop(0), _("Left out: it looks like a title. If it is a child, type the name."))
        )
    filled = Counter(
        column for row in rows for column, cell in enumerate(row.cells) if _could_be_a_name(cell)
    )
    columns = sorted(column for column, count in filled.items() if count * 2 > len(rows))
    if len(columns) < 2:
        entries = _entries(rows, {"whole": columns[0] if columns else 0})
        crowded = {row.number for row in rows if sum(map(_could_be_a_name, row.cells)) > 1}
        more = _("This row has more in it. Put one child on each row.")
        if len(rows) > 2 and [b.number - a.number > 1 for a, b in pairwise(rows[:3])] == [True, False]:
            entries[0] = entries[0]._replace(note=_("This stands apart. If it is a title, empty it."))
        return titles + [entry._replace(note=more) if entry.row in crowded else entry for entry in entries]
    guess = _("There is no heading, so the first word is taken as the first name. Check it.")
    entries = _entries(rows, {"first": columns[0], "last": columns[1]})
    return titles + [entry._replace(note=entry.note or guess) for entry in entries]


def _looks_like_a_title(row: _Row, rest: list[_Row]) -> bool:
    def is_wide(each: _Row) -> bool:
        return sum(map(bool, each.cells)) > 1

    def has_a_title_word(each: _Row) -> bool:
        return bool(re.search(_TITLE_WORDS, each.text.casefold()))

    is_narrower = not is_wide(row) and all(map(is_wide, rest[-3:]))
    return is_narrower or (has_a_title_word(row) and not has_a_title_word(rest[-1]))


def _could_be_a_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\d@/]{2,}( \d+)?", re.sub(_BULLET, "", cell)))


def _entries(rows: list[_Row], columns: dict[str, int]) -> list[Entry]:
    first_column = columns.get("first", columns.get("whole"))
    firsts = Counter(names.key(row.cell(first_column).replace(".", "")) for row in rows)
    entries, seen = [], dict[str, int]()
    for row in rows:
        name, last, note = re.sub(_BULLET, "", row.cell(first_column)), row.cell(columns.get("last")), ""
        if not name or re.match(_SUMMARY, row.text.casefold()):
            entries.append(_left_out(row, _("Left out: there is no name in this row.")))
            continue
        if "," in name:
            last, _comma, name = map(str.strip, name.partition(","))
            name, last, note = (
                f"{name} {last}",
                "",
                _("Read as the last name, then the first name. Check it."),
            )
        # A surname is more than a game needs, so only its initial is kept, and only to tell two apart.
        name = name.replace(".", "")
        if last and firsts[names.key(name)] > 1 and last.isascii() == name.isascii():
            initials = (f"{name} {last[:length]}" for length in (1, 3))
            name = next((each for each in initials if names.key(each) not in seen), f"{name} {last[0]}")
        if (earlier := seen.setdefault(names.key(name), row.number)) != row.number:
            note = _("Row %(row)d has the same name.") % {"row": earlier}
        entries.append(Entry(row.number, row.text, name, note))
    return entries


def _left_out(row: _Row, why: str) -> Entry:
    return Entry(row.number, row.text, "", why)


def _too_many() -> Refusal:
    return Refusal("invalid", _("A list can have %(most)d names at most.") % {"most": MOST_NAMES})
