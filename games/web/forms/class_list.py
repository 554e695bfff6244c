"""The forms that take a class list, and that say where its names are."""

from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.groups.class_list import layout, sheets
from games.accounts.groups.class_list.entries import Entry, no_names
from games.accounts.groups.class_list.layout import Layout
from games.accounts.groups.class_list.reading import Reading
from games.lib import bidi
from games.lib.refusals import broken_form
from games.web.api import schemas
from games.web.forms.buttons import Pressed


class ClassListForm(forms.Form):
    """A file or pasted text at first. The preview then sends the list back, with a name for each row."""

    file = forms.FileField(required=False, allow_empty_file=True)
    pasted = forms.Field(required=False)
    reading = forms.CharField(required=False)
    name = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    row = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    read_again = Pressed()

    def clean_reading(self) -> Reading | None:
        packed = self.cleaned_data["reading"]
        try:
            return Reading.unpacked(packed) if packed else None
        except signing.BadSignature:
            raise broken_form() from None

    def first_reading(self) -> Reading:
        file = self.cleaned_data["file"]
        found = sheets.of_file(file.read()) if file else sheets.of_text(self.cleaned_data["pasted"] or "")
        if not found:
            raise no_names()
        return Reading.guessed(found, layout.best_sheet(found))

    def typed_entries(self) -> list[Entry]:
        names = self.cleaned_data["name"] or []
        rows = [int(row) if schemas.is_count(row) else 0 for row in self.cleaned_data["row"] or []]
        numbered = zip(rows if len(rows) == len(names) else count(1), names, strict=False)
        return [Entry(row, "", name.strip()) for row, name in numbered]


def _choice(label: Any, *, required: bool = True) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, empty_value=None, required=required)


class LayoutForm(forms.Form):
    sheet = _choice(_("Sheet"))
    first = _choice(_("First names, or whole names"))
    order = forms.ChoiceField(
        label=_("How they are written"),
        choices=[
            ("as_written", _("First name only")),
            ("first_last", _("First name, then surname")),
            ("last_first", _("Surname, then first name")),
        ],
    )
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
        """Another sheet is guessed afresh. So is the order of another column, unless that was chosen too."""
        was = self._reading
        if not self.is_valid():
            return was
        asked = dict(self.cleaned_data)
        if (number := asked.pop("sheet")) != was.number:
            return Reading.guessed(was.sheets, number)
        chosen = Layout(**asked)
        if chosen.first != was.layout.first and chosen.order == was.layout.order:
            rows = [row for row in was.sheet.rows if row.number >= chosen.start]
            chosen = chosen._replace(order=layout.guess_order(rows, chosen.first))
        return Reading(was.sheets, number, chosen)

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
