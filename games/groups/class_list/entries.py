"""Takes each child's name from the place that a layout gives, and says why any row is left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.groups.class_list import cells, full_names
from games.groups.class_list.layout import Layout
from games.groups.class_list.sheets import MOST_NAMES, MOST_ROWS, Row, Sheet, no_names
from games.lib.refusals import Refusal


class Entry(NamedTuple):
    row: int
    block: int  # Which of the children who stand side by side in that row.
    text: str  # What the row said.
    first: str = ""  # Empty if the row is left out, or waits for one of `choices`.
    surname: str = ""
    note: str = ""
    choices: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.row}-{self.block}"


def read(sheet: Sheet, layout: Layout, answers: Mapping[str, str]) -> list[Entry]:
    """`answers` has, by key, what the teacher chose for a row that does not fit the layout."""
    found = list(_entries(sheet, layout, answers))
    children = [entry.first or entry.text for entry in found if entry.first or entry.choices]
    if len(children) > MOST_NAMES or max(len(sheet.rows), len(found)) > MOST_ROWS:
        raise Refusal("invalid", _("A list can have %(most)d names at most.") % {"most": MOST_NAMES})
    is_only_a_heading = len(sheet.rows) == 1 and any(map(cells.heading, sheet.rows[0].cells))
    if is_only_a_heading or sum(map(cells.could_be_a_name, children)) * 5 <= len(children):
        raise no_names()
    return found


def _entries(sheet: Sheet, layout: Layout, answers: Mapping[str, str]) -> Iterator[Entry]:
    headings = next((row for row in reversed(sheet.rows) if row.number < layout.start), Row(0, []))
    odd_one = sheet.rows[0] if not headings.cells and _begins_oddly(sheet.rows) else None
    title = _("Left out: it looks like a title. If it is a child, type the name.")
    roles = [at for at, cell in enumerate(headings.cells) if cells.is_a_role(cell)]
    usual = {at: mode(row.cell(at) for row in reversed(sheet.rows)) for at in roles}
    for block, column in enumerate((layout.first, *layout.beside)):
        wanted = (layout.first, layout.last, layout.preferred)
        used = [None if each is None else each + column - layout.first for each in wanted]
        for row in sheet.rows:
            texts = [row.cell(each) for each in used]
            others = [(headings.cell(at), cell) for at, cell in enumerate(row.cells) if at not in used]
            others += [("", remark) for remark in re.findall(r"(?:\(| - )([^()]+)", texts[0])]
            shown = [cell for at, cell in enumerate(row.cells) if at in used or not any(texts)]
            entry = Entry(row.number, block, ", ".join(filter(None, shown))[:80])
            if row.number < layout.start and not cells.name_in(texts[0]):
                continue
            if layout.beside and not any(texts):  # One column is longer than another.
                continue
            if row.number < layout.start or row is odd_one or cells.is_a_label(row.cells, *texts[:2]):
                yield entry._replace(note=title)
            elif reason := cells.says_no_pupil(others):
                yield entry._replace(note=_("Left out: the list says “%(words)s”.") % {"words": reason})
            else:
                odd = [f"{headings.cell(at)}: {row.cell(at)}" for at in roles if row.cell(at) != usual[at]]
                entry = entry._replace(note=_look_at(odd[0]) if odd else "")
                yield _named(entry, texts, layout.cut or full_names.WHOLE, answers.get(entry.key))


def _look_at(words: str) -> str:
    return _("Look at this one: the list says “%(words)s”.") % {"words": words}


def _named(entry: Entry, texts: Sequence[str], cut: full_names.Cut, answer: str | None) -> Entry:
    given, surname, preferred = map(cells.without_extras, texts)
    if not any(map(str.isalpha, given + preferred)):
        return entry._replace(note=_("Left out: there is no name in this row."))
    ways = dict(each.split(given) for each in full_names.cuts(given))
    if cells.name_in(preferred):  # It may end with the surname.
        rest = surname or (cut.split(given)[1] if cut.fits(given) else "")
        first = preferred.removesuffix(f" {rest}")  # It may also be a word such as "None".
        return entry._replace(
            first=first,
            surname=rest,
            note=entry.note if first in given or not given else _look_at(entry.text),
        )
    if cut.fits(given):
        first, rest = cut.split(given)
        return entry._replace(first=first, surname=surname or rest)
    if answer in ways:
        return entry._replace(first=answer, surname=surname or ways[answer], choices=tuple(ways))
    note = _("This row is not like the others. Which part is the first name?")
    return entry._replace(note=note, choices=tuple(ways))


def _begins_oddly(rows: Sequence[Row]) -> bool:
    """The first row alone stands apart, or lacks the numbers or bullets that the others have."""
    top = rows[:10]
    gaps = [after.number - before.number > 1 for before, after in pairwise(top)]
    marks = [re.search(r"^\W|\d", "".join(row.cells)) for row in top]
    return len(top) > 3 and ((gaps[0] and not any(gaps[1:])) or (not marks[0] and all(marks[1:])))
