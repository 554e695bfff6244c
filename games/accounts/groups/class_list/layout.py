"""Guesses where the names are in a list. The teacher can correct each part of the guess."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from games.accounts.groups.class_list import cells, full_names
from games.accounts.groups.class_list.sheets import MOST_NAMES, Row, Sheet

ROWS_BEFORE_THE_CHILDREN = 30  # At most.


class Layout(NamedTuple):
    start: int  # The number of the first child's row.
    first: int  # This and the next two are columns, counted from 0.
    last: int | None = None
    preferred: int | None = None
    order: full_names.Order = "as_written"  # Of the words in the `first` column.


def best_sheet(sheets: Sequence[Sheet]) -> int:
    """The first with a heading over its names, or else the one with most names."""

    def promise(sheet: Sheet) -> tuple[bool, int]:
        names = len(_names_in(sheet.rows, guess(sheet).first))
        has_a_heading = _by_heading(sheet.rows) is not None
        return names <= MOST_NAMES, MOST_NAMES + 1 if has_a_heading else names

    return max(range(len(sheets)), key=lambda number: promise(sheets[number]))


def guess(sheet: Sheet) -> Layout:
    return _by_heading(sheet.rows) or _by_content(sheet)


def unread_column(sheet: Sheet, chosen: Layout) -> int | None:
    """With no heading, another column of whole names may be the other half of the class."""
    others = (
        each for each in _columns_of_names(sheet.rows, sheet.width) if each not in (chosen.first, chosen.last)
    )
    found = (each for each in others if guess_order(sheet.rows, each) != "as_written")
    return None if _by_heading(sheet.rows) else next(found, None)


def guess_order(rows: Sequence[Row], column: int) -> full_names.Order:
    return full_names.guess_order(_names_in(rows, column))


def _by_heading(rows: list[Row]) -> Layout | None:
    """A title may have the word "names" in it too, so the row that says most is taken."""
    found = [
        (place, _headings(rows[place], rows[place + 1 :]))
        for place in range(len(rows[:ROWS_BEFORE_THE_CHILDREN]))
    ]
    usable = [(place, columns) for place, columns in found if columns.keys() - {"last"}]
    if not usable:
        return None
    place, columns = max(usable, key=lambda each: (len(each[1]), sum(map(bool, rows[each[0]].cells))))
    body = rows[place + 1 :]
    kind = next(
        each for each in ("first", "name", "last_first", "first_last", "preferred") if each in columns
    )
    first, last = columns[kind], columns.get("last")
    preferred = None if kind == "preferred" else columns.get("preferred")
    order: full_names.Order = "as_written"
    if kind == "last_first" or kind == "first_last":
        order = kind
    elif kind == "name" and not _holds_first_names(body, first, last):
        order = guess_order(body, first)
    start = next((row for row in body if not _is_about_the_list(row, first)), body[0])
    return Layout(start.number, first, last, preferred, order)


def _headings(row: Row, below: Sequence[Row]) -> dict[cells.Heading, int]:
    """Only those with names under them: a remark or a role can have a heading's words too."""
    columns: dict[cells.Heading, int] = {}
    sample = below[:50]
    for column, cell in enumerate(row.cells):
        kind = cells.heading(cell)
        if kind and kind not in columns:
            names = len(_names_in(sample, column))
            if names * 4 > len(sample) or (names and kind == "preferred"):
                columns[kind] = column
    if columns.keys() == {"preferred"} and len(_names_in(sample, columns["preferred"])) * 2 < len(sample):
        return {}  # Only a remark, such as "known as Ted".
    return columns


def _holds_first_names(rows: Sequence[Row], column: int, surnames: int | None) -> bool:
    """So does "Name" beside "Surname", unless it repeats the surname."""

    def repeats_the_surname(row: Row) -> bool:
        words = row.cell(column).replace(",", " ").split()
        return len(words) > 1 and row.cell(surnames) in words

    return surnames is not None and not any(map(repeats_the_surname, rows))


def _by_content(sheet: Sheet) -> Layout:
    rows = sheet.rows
    columns = _columns_of_names(rows, sheet.width)
    place = 0
    while place < min(len(rows) - 1, ROWS_BEFORE_THE_CHILDREN) and _is_a_title(
        rows[place], rows[place + 1 :], columns[0]
    ):
        place += 1
    body, first, last = rows[place:], columns[0], None
    order = guess_order(body, first)
    if order == "as_written" and columns[1:2] == [first + 1]:
        last = first + 1
        if full_names.are_surnames(_names_in(body, first), _names_in(body, last)):
            first, last = last, first
    return Layout(body[0].number, first, last, None, order)


def _columns_of_names(rows: Sequence[Row], width: int) -> list[int]:
    """From the left. One that repeats a few words, such as a teacher's name or "girl", is passed over."""
    variety = [len(set(_names_in(rows[:100], column))) for column in range(width)]
    return [column for column, count in enumerate(variety) if count * 2 > max(variety)] or [0]


def _is_a_title(row: Row, rest: Sequence[Row], column: int) -> bool:
    """By its words, or because it alone is unlike all the rows after it."""
    text, others = row.cell(column), rest[:10]
    if not cells.could_be_a_name(text) or _is_about_the_list(row, column):
        return True
    if len(others) < 2:
        return False
    traits: tuple[Callable[[Row], bool], ...] = (
        lambda each: sum(map(bool, each.cells)) > 1,
        lambda each: any(map(str.isdigit, "".join(each.cells))),
        lambda each: cells.has_a_bullet(each.cell(column)),
    )
    return any(not trait(row) and all(map(trait, others)) for trait in traits)


def may_be_a_title(rows: Sequence[Row], column: int) -> bool:
    """The first row could be a name, but it stands apart, or it is one word above whole names."""
    first, *others = rows[:10]
    gaps = [after.number - before.number > 1 for before, after in pairwise(rows[:10])]
    is_shorter = " " not in first.cell(column) and all(" " in name for name in _names_in(others, column))
    return len(others) > 2 and (is_shorter or (gaps[0] and not any(gaps[1:])))


def _is_about_the_list(row: Row, column: int) -> bool:
    return cells.is_about_the_list(row.cell(column) or next(filter(None, row.cells)))


def _names_in(rows: Sequence[Row], column: int) -> list[str]:
    return list(filter(None, (cells.name_in(row.cell(column)) for row in rows)))
