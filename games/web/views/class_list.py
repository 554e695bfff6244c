"""Makes a group's children from a class list, after a preview."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from games.accounts import rate_limits
from games.accounts.groups import child_accounts, membership
from games.accounts.groups.class_list import entries, sheets
from games.accounts.groups.class_list.entries import Entry
from games.accounts.groups.class_list.reading import Reading
from games.accounts.groups.models import Group
from games.lib.refusals import Refusal
from games.web.current_player import require_player
from games.web.forms.account import LanguageForm
from games.web.forms.buttons import broken_form
from games.web.forms.class_list import ClassListForm, LayoutForm, column_letter
from games.web.views import language
from games.web.views.child_accounts import show_cards

ROWS_SHOWN_ABOVE, ROWS_SHOWN_BELOW = 12, 4  # Of the first child's row.


@login_required
def add(request: HttpRequest, group_id: int) -> HttpResponse:
    group = membership.managed_group(group_id, require_player(request))
    if request.method != "POST":
        return _page(request, group)
    rate_limits.spend(rate_limits.TABLES_PER_PLAYER, require_player(request).pk)
    form = ClassListForm(request.POST, request.FILES)
    if not form.is_valid():
        raise broken_form()
    switch = LanguageForm(request.POST)  # The footer's buttons send the preview, so that it is not lost.
    if not switch.is_valid():
        return _answer(request, group, form, may_create=not form.cleaned_data["read_again"])
    translation.activate(switch.cleaned_data["language"])
    response = _answer(request, group, form, may_create=False)
    response.cookies.update(language.switch(request).cookies)
    return response


def _answer(request: HttpRequest, group: Group, form: ClassListForm, *, may_create: bool) -> HttpResponse:
    """Nothing is made until a preview comes back with every name as it was shown."""
    shown, typed = form.cleaned_data["reading"], form.typed_entries()
    reading = shown and LayoutForm(shown, request.POST).chosen()
    proposed: list[Entry] = []
    try:
        if not typed and not shown:
            reading = form.first_reading()
        is_as_shown = bool(typed) and reading == shown
        proposed = child_accounts.propose(
            group, typed if is_as_shown else entries.read(reading.sheet, reading.layout)
        )
        if is_as_shown and may_create and not any(entry.note for entry in proposed):
            return _create(request, group, [entry.name for entry in proposed if entry.name])
        if is_as_shown and shown:
            texts = {entry.row: entry.text for entry in entries.read(shown.sheet, shown.layout)}
            proposed = [entry._replace(text=texts.get(entry.row, "")) for entry in proposed]
        return _page(request, group, entries=proposed, **_preview(reading))
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise
        can_choose_again = shown or (reading and len(reading.sheets) > 1 and not proposed)
        preview = _preview(reading) if can_choose_again else {}
        return _page(
            request,
            group,
            problem=refusal.message,
            pasted=form["pasted"].data,
            entries=proposed if typed else [],
            **preview,
        )


def _create(request: HttpRequest, group: Group, chosen: list[str]) -> HttpResponse:
    if not chosen:
        raise entries.no_names()
    child_accounts.require_room(group, len(chosen))
    rate_limits.spend(rate_limits.CHILDREN_PER_ADULT, require_player(request).pk, len(chosen))
    return show_cards(request, group, child_accounts.create(group, chosen))


def _preview(reading: Reading | None) -> dict[str, object]:
    if reading is None:
        return {}
    sheet, layout = reading.sheet, reading.layout
    above = sum(row.number < layout.start for row in sheet.rows)
    rows = sheet.rows[max(0, above - ROWS_SHOWN_ABOVE) : above + ROWS_SHOWN_BELOW]
    used = (layout.first, layout.last, layout.preferred)
    columns = [(column, column in used) for column in range(sheet.width)]
    return {
        "reading": reading.packed(),
        "form": LayoutForm(reading),
        "columns": [(column_letter(column), is_used) for column, is_used in columns],
        "rows": [
            (
                row.number,
                [(row.cell(column), is_used and row.number >= layout.start) for column, is_used in columns],
            )
            for row in rows
        ],
        "language_form": "class-list",
    }


def _page(request: HttpRequest, group: Group, **context: object) -> HttpResponse:
    return render(
        request, "groups/add_children.html", {"group": group, "largest": sheets.LARGEST_FILE, **context}
    )
