"""Takes each child's name from the place that a layout gives. Surnames go no further than this."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.groups.class_list import cells, full_names
from games.accounts.groups.class_list.layout import Layout, may_be_a_title
from games.accounts.groups.class_list.sheets import MOST_NAMES, MOST_ROWS, Row, Sheet
from games.lib.refusals import Refusal


class Entry(NamedTuple):
    row: int
    text: str  # What the row said.
    name: str  # Empty if the row is left out.
    note: str = ""


def read(sheet: Sheet, layout: Layout) -> list[Entry]:
    rows = [row for row in sheet.rows if row.number >= layout.start]
    has_commas = sum("," in row.cell(layout.first) for row in rows) * 2 > len(rows)
    found = [_entry(row, layout, has_commas=has_commas) for row in rows]
    if rows == sheet.rows and may_be_a_title(rows, layout.first):
        found[0] = _title(rows[0]), ""
    children = [entry for entry, _surname in found if entry.name]
    if len(children) > MOST_NAMES or len(sheet.rows) > MOST_ROWS:
        raise Refusal("invalid", _("A list can have %(most)d names at most.") % {"most": MOST_NAMES})
    is_only_a_heading = len(sheet.rows) == 1 and any(map(cells.heading, sheet.rows[0].cells))
    if is_only_a_heading or sum(cells.could_be_a_name(entry.name) for entry in children) * 5 <= len(children):
        raise no_names()
    return _told_apart(found)


def no_names() -> Refusal:
    return Refusal("invalid", _("There are no names in this list."))


def _entry(row: Row, layout: Layout, *, has_commas: bool) -> tuple[Entry, str]:
    """With the surname."""
    used = sorted(each for each in (layout.first, layout.last, layout.preferred) if each is not None)
    text, whole_row = (", ".join(filter(None, each))[:80] for each in (map(row.cell, used), row.cells))
    given, surname, preferred = (
        cells.without_extras(row.cell(column)) for column in (layout.first, layout.last, layout.preferred)
    )
    is_a_statistic = cells.is_a_statistic(given) and not cells.could_be_a_name(surname)
    label = next(filter(None, row.cells))
    is_a_summary = is_a_statistic or cells.is_summary(label) or cells.is_summary(f"{given} {surname}")
    if is_a_summary or cells.is_about_the_list(given):
        return _title(row), ""
    name, split_off = full_names.split(
        given, layout.order, comma_follows_first=has_commas and layout.order == "first_last"
    )
    surname = surname or split_off
    if cells.could_be_a_name(preferred) and not cells.is_about_the_list(preferred):
        name = preferred.removesuffix(f" {surname}")
    if not any(map(str.isalpha, name)):
        return Entry(row.number, whole_row, "", _("Left out: there is no name in this row.")), ""
    note = ""
    if "," in given and not has_commas:
        note = _("Read as the last name, then the first name. Check it.")
    return Entry(row.number, text, name, note), surname


def _title(row: Row) -> Entry:
    note = _("Left out: it looks like a title. If it is a child, type the name.")
    return Entry(row.number, ", ".join(filter(None, row.cells))[:80], "", note)


def _told_apart(found: list[tuple[Entry, str]]) -> list[Entry]:
    """Children who share a first name get the fewest letters of their surnames that differ."""
    surnames: dict[str, list[str]] = defaultdict(list)
    for entry, surname in found:
        if entry.name:
            surnames[names.caseless_key(entry.name)].append(surname)
    entries = []
    for entry, surname in found:
        others = list(surnames[names.caseless_key(entry.name)])
        if len(others) > 1 and any(map(str.isalpha, surname)):
            others.remove(surname)
            entry = entry._replace(name=f"{entry.name} {_shortest_initials(surname, set(others))}".strip())
        entries.append(entry)
    return entries


def _shortest_initials(surname: str, others: set[str]) -> str:
    own = full_names.abbreviations(surname)
    theirs = [full_names.abbreviations(other) for other in others if other]
    return next(
        (each for step, each in enumerate(own) if all(other[step] != each for other in theirs)), own[0]
    )
