"""Makes a group's children from a class list, after a preview."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from games.accounts import rate_limits, viewers
from games.accounts.groups import child_accounts, membership
from games.accounts.groups.class_list import entries, sheets
from games.accounts.groups.class_list.layout import unread_column
from games.accounts.groups.class_list.reading import Reading
from games.accounts.groups.models import Group
from games.lib.refusals import Refusal, broken_form
from games.web.current_player import require_player
from games.web.forms.account import LanguageForm
from games.web.forms.class_list import ClassListForm, LayoutForm, column_letter
from games.web.views import language
from games.web.views.child_accounts import show_cards

ROWS_SHOWN_ABOVE, ROWS_SHOWN_BELOW = 12, 4  # Of the first child's row.


@login_required
def add(request: HttpRequest, group_id: int) -> HttpResponse:
    group = membership.managed_group(group_id, viewers.require(request))
    if request.method != "POST":
        return _page(request, group)
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, require_player(request).pk)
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
    shown, typed = form.cleaned_data["reading"], form.typed_entries()
    if not shown and not typed:
        return _first_preview(request, group, form)
    chosen = shown and LayoutForm(shown, request.POST).chosen()
    if chosen != shown or not typed:
        return _fresh_preview(request, group, chosen)
    # Nothing is made until a preview comes back with every name as it was shown.
    proposed, problem = child_accounts.propose(group, typed), None
    if may_create and not any(entry.note for entry in proposed):
        try:
            return _create(request, group, [entry.name for entry in proposed if entry.name])
        except Refusal as refusal:
            if refusal.code == "rate_limited":
                raise
            problem = refusal.message
    texts = {entry.row: entry.text for entry in entries.read(shown.sheet, shown.layout)} if shown else {}
    proposed = [entry._replace(text=texts.get(entry.row, "")) for entry in proposed]
    return _page(request, group, entries=proposed, problem=problem, **_preview(shown))


def _first_preview(request: HttpRequest, group: Group, form: ClassListForm) -> HttpResponse:
    try:
        reading = form.first_reading()
        if len(reading.sheets) == 1:  # With no other sheet to choose, a list with no names is refused.
            entries.read(reading.sheet, reading.layout)
        return _fresh_preview(request, group, reading)
    except Refusal as refusal:
        return _page(request, group, problem=refusal.message, pasted=form["pasted"].data)


def _fresh_preview(request: HttpRequest, group: Group, reading: Reading) -> HttpResponse:
    try:
        found = entries.read(reading.sheet, reading.layout)
    except Refusal as refusal:
        return _page(request, group, problem=refusal.message, **_preview(reading))
    return _page(request, group, entries=child_accounts.propose(group, found), **_preview(reading))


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
    unread = unread_column(sheet, layout)
    return {
        "unread": None if unread is None else column_letter(unread),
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
