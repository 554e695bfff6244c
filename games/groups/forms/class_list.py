"""The forms that take a class list, and that say where its names are."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.accounts import names
from games.groups.class_list import full_names, layout, sheets
from games.groups.class_list.layout import Layout
from games.groups.class_list.reading import Reading
from games.lib import bidi
from games.lib.refusals import Refusal, broken_form
from games.web.buttons import Pressed


class ClassListForm(forms.Form):
    """A file or pasted text at first. The preview then sends the list back, with a name for each row."""

    file = forms.FileField(required=False, allow_empty_file=True)
    pasted = forms.Field(required=False)
    name = forms.Field(required=False, widget=forms.MultipleHiddenInput)  # Names that need no reading.
    reading = forms.CharField(required=False)
    answer = forms.IntegerField(required=False, min_value=0)  # To the reading's question.
    read_again = Pressed()

    def clean_reading(self) -> Reading | None:
        packed = self.cleaned_data["reading"]
        try:
            return Reading.unpacked(packed) if packed else None
        except signing.BadSignature:
            raise broken_form() from None

    @property
    def only_reads(self) -> bool:
        return bool(self.cleaned_data["read_again"]) or self.cleaned_data["answer"] is not None

    @property
    def has_a_name_on_each_line(self) -> bool:
        """Then the teacher has seen the whole list already, as it is read. Not so a file."""
        return not self.cleaned_data["file"] and not re.search(r"[,;|\t]", self.cleaned_data["pasted"] or "")

    def first_reading(self) -> Reading:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"] or ""
        if file and pasted.strip():
            raise Refusal(
                "invalid", gettext("You pasted names and chose a file too. Send one, then the other.")
            )
        if given := list(filter(None, map(names.tidy, self.cleaned_data["name"] or []))):
            rows = [sheets.Row(number, [name]) for number, name in enumerate(given, 1)]
            answers = {f"{row.number}-0": row.cell(0) for row in rows}
            return Reading([sheets.Sheet("", rows)], 0, Layout(1, 0, cut=full_names.WHOLE), answers)
        found = sheets.of_file(file.read()) if file else sheets.of_text(pasted)
        if not found:
            raise sheets.no_names()
        number = layout.best_sheet(found)
        return Reading(found, number, layout.find(found[number]))

    def names_by_key(self) -> dict[str, str]:
        """A question that was left open sends nothing."""
        fields = (field for field in self.data if field.startswith("name-"))
        return {field.removeprefix("name-"): names.tidy(self.data[field]) for field in fields}

    def moves_by_key(self) -> dict[str, str]:
        """The id of the child to move, or nothing for a new child."""
        return {
            field.removeprefix("move-"): self.data[field] for field in self.data if field.startswith("move-")
        }

    def with_answer(self, reading: Reading) -> Reading | None:
        if (number := self.cleaned_data["answer"]) is None:
            return None
        _sample, answers = layout.question(reading.sheet, reading.layout)
        if number >= len(answers):
            raise broken_form()
        return replace(reading, layout=answers[number][1])


def _choice(label: Any, *, required: bool = True) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, empty_value=None, required=required)


class LayoutForm(forms.Form):
    sheet = _choice(_("Sheet"))
    first = _choice(_("First names, or whole names"))
    last = _choice(_("Surnames"), required=False)
    preferred = _choice(_("Preferred names"), required=False)
    start = forms.IntegerField(label=_("The children begin in row"), min_value=1, max_value=10**7)

    def __init__(self, reading: Reading, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"sheet": reading.number, **reading.layout._asdict()})
        self._reading = reading
        columns = [(each, self._describe(each)) for each in range(reading.sheet.width)]
        self._offer("sheet", [(number, sheet.name) for number, sheet in enumerate(reading.sheets)])
        self._offer("first", columns)
        self._offer("last", [("", _("None")), *columns], fewest=3)
        self._offer("preferred", [("", _("None")), *columns], fewest=3)

    def chosen(self) -> Reading:
        """Another sheet starts afresh. Other columns keep the names that the teacher has typed."""
        was = self._reading
        if not self.is_valid():
            return was
        asked = dict(self.cleaned_data)
        if (number := asked.pop("sheet")) != was.number:
            return Reading(was.sheets, number, layout.find(was.sheets[number]))
        if was.layout._replace(**asked) == was.layout:
            return was
        has_same_columns = (asked["first"], asked["last"]) == (was.layout.first, was.layout.last)
        beside = was.layout.beside if has_same_columns else ()
        return replace(was, layout=layout.settled(was.sheet, Layout(**asked, beside=beside)))

    def _offer(self, name: str, choices: Sequence[tuple[object, Any]], fewest: int = 2) -> None:
        """With nothing to choose between, the field is hidden."""
        field: Any = self.fields[name]
        field.choices = choices
        if len(choices) < fewest:
            field.widget = forms.HiddenInput()

    def _describe(self, column: int) -> str:
        """By its letter, its heading and its first name."""
        start, rows = self._reading.layout.start, self._reading.sheet.rows
        near = [row for row in rows if row.number < start][-1:] + [
            row for row in rows if row.number >= start
        ][:1]
        samples = (bidi.isolate_if_needed(row.cell(column)[:24]) for row in near if row.cell(column))
        return f"{column_letter(column)}: {' / '.join(samples)}".removesuffix(": ")


def column_letter(column: int) -> str:
    return (ascii_uppercase[column // 26 - 1] if column > 25 else "") + ascii_uppercase[column % 26]
