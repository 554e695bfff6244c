"""Where the names are in a list. What its headings do not settle is a question for the teacher."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.groups.class_list import cells, full_names
from games.groups.class_list.full_names import WHOLE, Cut
from games.groups.class_list.sheets import MOST_NAMES, Row, Sheet

ROWS_BEFORE_THE_CHILDREN = 30  # At most.


class Layout(NamedTuple):
    start: int  # The number of the first row under the headings.
    first: int  # This and the next two are columns, counted from 0.
    last: int | None = None
    preferred: int | None = None
    beside: tuple[int, ...] = ()  # More columns like `first`, as when Girls stands beside Boys.
    unsure: tuple[int, ...] = ()  # Columns with no heading, any of which may have the first names.
    cut: Cut | None = None  # None until it is known which part of a name is the first name.

    def names(self, sheet: Sheet) -> list[str]:
        rows = [row for row in sheet.rows if row.number >= self.start]
        return [name for column in (self.first, *self.beside) for name in _names_in(rows, column)]


def best_sheet(sheets: Sequence[Sheet]) -> int:
    """The first with a heading over its names, or else the one with most names."""

    def promise(sheet: Sheet) -> tuple[bool, int]:
        names = len(find(sheet).names(sheet))
        return names <= MOST_NAMES, MOST_NAMES + 1 if _by_heading(sheet.rows) else names

    return max(range(len(sheets)), key=lambda number: promise(sheets[number]))


def find(sheet: Sheet) -> Layout:
    return settled(sheet, _by_heading(sheet.rows) or _by_content(sheet))


def settled(sheet: Sheet, layout: Layout) -> Layout:
    """With the cut that the heading over its first column gives, or a comma in every row."""
    above = [row.cell(layout.first) for row in sheet.rows if row.number < layout.start]
    heading, names = cells.heading(above[-1]) if above else None, layout.names(sheet)
    divider, count = full_names.shape(_sample(names))
    cut = None
    if count == 2 and heading == "first_last":
        cut = Cut(divider, 2, 0, 1)
    elif (count == 2 and heading == "last_first") or (count in (2, 3) and heading == "with_patronymic"):
        cut = Cut(divider, count, 1, 2)
    elif len(names) > 1 and set(map(full_names.shape, names)) == {(",", 2)}:
        cut = Cut(",", 2, 1, 2)
    elif heading in ("first", "preferred") or _stands_beside_surnames(sheet, layout):
        cut = WHOLE
    elif count < 2:
        cut = Cut(" ", 1, 0, 1)
    return layout._replace(cut=cut)


def question(sheet: Sheet, layout: Layout) -> tuple[str, list[tuple[str, Layout]]]:
    """One row, and the layout for each answer: about its columns if those are open, or else its words."""
    if columns := layout.unsure:
        row = max(sheet.rows, key=lambda row: sum(bool(cells.name_in(row.cell(each))) for each in columns))
        shown, sure = [each for each in columns if row.cell(each)], layout._replace(unsure=())
        ways = [(row.cell(at), sure._replace(first=at, last=columns[at == columns[0]])) for at in shown]
        ways.append((_("Each is a different child"), sure._replace(beside=columns[1:])))
        return ", ".join(map(row.cell, shown)), [(words, settled(sheet, way)) for words, way in ways]
    name = _sample(layout.names(sheet))
    return name, [(cut.split(name)[0], layout._replace(cut=cut)) for cut in full_names.cuts(name)]


def _sample(names: Sequence[str]) -> str:
    """One of the commonest shape, so that the answer fits as many rows as it can."""
    shapes = Counter(map(full_names.shape, names))
    return min(names, key=lambda name: (-shapes[shape := full_names.shape(name)], shape[1]), default="")


def _stands_beside_surnames(sheet: Sheet, layout: Layout) -> bool:
    """Not so a column of whole names, which repeats them."""
    pairs = ((row.cell(layout.first), row.cell(layout.last)) for row in sheet.rows[1:])
    repeats = sum(bool(last) and f" {last} " in f" {name} ".replace(",", " ") for name, last in pairs)
    return layout.last is not None and repeats * 2 < len(layout.names(sheet))


def _by_heading(rows: list[Row]) -> Layout | None:
    """A title may have the word "names" in it too, so the row that says most is taken."""
    top = enumerate(rows[:ROWS_BEFORE_THE_CHILDREN])
    found = [(row, _headings(_own(row, rows[:place]), rows[place + 1 : place + 51])) for place, row in top]
    usable = [(row, columns) for row, columns in found if columns.keys() - {"last"}]
    if not usable:
        return None
    row, columns = max(usable, key=lambda each: (len(each[1]), sum(map(bool, each[0].cells))))
    kinds = ("first", "name", "with_patronymic", "last_first", "first_last", "children", "preferred")
    kind = next(each for each in kinds if each in columns)
    first, *others = columns[kind]
    beside = tuple(each for each in others if kind == "children" or row.cell(each) == row.cell(first))
    last, preferred = (columns[each][0] if each in columns else None for each in ("last", "preferred"))
    return Layout(row.number + 1, first, last, None if preferred == first else preferred, beside)


def _own(row: Row, above: Sequence[Row]) -> Row:
    """Without the headings that are repeated under a wider one such as "Parent"."""
    wider, own = "", []
    for at, cell in enumerate(row.cells):
        wider = (above[-1].cell(at) if above else "") or wider
        own.append("" if cells.is_about_someone_else(wider) and row.cells.count(cell) > 1 else cell)
    return Row(row.number, own)


def _headings(row: Row, below: Sequence[Row]) -> dict[str, list[int]]:
    """Only those with names under them: a remark or a role can have a heading's words too."""
    columns: dict[str, list[int]] = {}
    for column, kind in enumerate(map(cells.heading, row.cells)):
        may_be_sparse = kind in ("preferred", "children") or kind in columns
        if kind and len(_names_in(below, column)) > (0 if may_be_sparse else len(below) / 4):
            columns.setdefault(kind, []).append(column)
    if columns.keys() == {"preferred"} and len(_names_in(below, columns["preferred"][0])) * 2 < len(below):
        return {}  # Only a remark, such as "known as Ted".
    return columns


def _by_content(sheet: Sheet) -> Layout:
    """A column that repeats a few words, such as a teacher's name or "girl", is passed over."""
    found = [_names_in(sheet.rows[:100], column) for column in range(sheet.width)]
    most = max(len(set(names)) for names in found)
    enough = [len(set(names)) * 2 > most or len(set(names)) == len(names) > 1 for names in found]
    columns = [column for column in range(sheet.width) if enough[column]] or [0]
    return Layout(1, columns[0], unsure=tuple(columns) if columns[1:] else ())


def _names_in(rows: Sequence[Row], column: int) -> list[str]:
    return list(filter(None, (cells.name_in(row.cell(column)) for row in rows)))
