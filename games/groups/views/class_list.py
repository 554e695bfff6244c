"""Makes a group's children from a class list. Anything but pasted first names gets a preview."""

from collections.abc import Sequence
from contextlib import suppress

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.accounts import names, rate_limits, viewers
from games.accounts.forms.account import LanguageForm
from games.accounts.models import Player
from games.accounts.views import language
from games.groups.access import managed_group
from games.groups.actions import child_accounts, school_year
from games.groups.class_list import child_names, entries, layout, sheets
from games.groups.class_list.child_names import Proposal
from games.groups.class_list.reading import Reading
from games.groups.forms.class_list import ClassListForm, LayoutForm, column_letter
from games.groups.models import Group
from games.groups.views.children import show_cards
from games.lessons.actions import lessons
from games.lib.refusals import Refusal, broken_form
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.web import shown_secrets
from games.web.current_player import require_player

STARTS_A_LESSON = "lesson"  # In the address, when the group was made with that button.
ROWS_SHOWN_ABOVE, ROWS_SHOWN_BELOW = 12, 4  # Of the first child's row.


@login_required
def add(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request))
    if request.method != "POST":
        if pasted := shown_secrets.read(request, str):  # From the form that made the group.
            return _first_answer(request, group, _as_form(pasted), may_create=False)
        return _page(request, group)
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, require_player(request).pk)
    form = ClassListForm(request.POST, request.FILES)
    if not form.is_valid():
        raise broken_form()
    switch = LanguageForm(request.POST)  # The footer's buttons send the preview, so that it is not lost.
    if not switch.is_valid():
        return _answer(request, group, form, may_create=not form.only_reads)
    translation.activate(switch.cleaned_data["language"])
    response = _answer(request, group, form, may_create=False)
    response.cookies.update(language.switch(request).cookies)
    return response


def plain_names(request: HttpRequest, group: Group, pasted: str) -> list[str] | None:
    """None if the list needs a preview."""
    with suppress(Refusal):
        form = _as_form(pasted)
        return _names_if_plain(request, group, form, form.first_reading())
    return None


def make_children(request: HttpRequest, group: Group, chosen: list[str]) -> list[child_accounts.LoginCard]:
    child_accounts.require_room(group, len(chosen))
    rate_limits.spend(rate_limits.CHILDREN_PER_ADULT, require_player(request).pk, len(chosen))
    return child_accounts.create(group, chosen)


def _as_form(pasted: str) -> ClassListForm:
    form = ClassListForm({"pasted": pasted})
    form.full_clean()
    return form


def _names_if_plain(
    request: HttpRequest, group: Group, form: ClassListForm, reading: Reading
) -> list[str] | None:
    """With no other sheet to choose, a list with no names is refused."""
    proposed = _proposed(request, group, reading) if len(reading.sheets) == 1 else []
    is_as_typed = all(
        each.name == each.entry.text and not (each.note or each.may_be_moved) for each in proposed
    )
    is_plain = is_as_typed and form.has_a_name_on_each_line and reading.layout.cut is not None
    return [each.name for each in proposed] if is_plain else None


def _answer(request: HttpRequest, group: Group, form: ClassListForm, *, may_create: bool) -> HttpResponse:
    shown = form.cleaned_data["reading"]
    if shown is None:
        return _first_answer(request, group, form, may_create=may_create)
    sent = form.names_by_key()
    before = _proposed(request, group, shown) if sent else []
    changed = {
        key: sent[key]
        for each in before
        if (key := each.entry.key) in sent and (each.choices or sent[key] != each.name)
    }
    answered = replace(shown, answers=shown.answers | changed)
    chosen = form.with_answer(answered) or LayoutForm(answered, request.POST).chosen()
    return _create_or_preview(request, group, chosen, sent if may_create and chosen == answered else None)


def _first_answer(
    request: HttpRequest, group: Group, form: ClassListForm, *, may_create: bool
) -> HttpResponse:
    try:
        reading = form.first_reading()
        if (chosen := _names_if_plain(request, group, form, reading)) is not None and may_create:
            return _create(request, group, chosen, {})
        return _create_or_preview(request, group, reading, None)
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise
        return _page(request, group, problem=refusal.message, pasted=form["pasted"].data)


def _create_or_preview(
    request: HttpRequest, group: Group, reading: Reading, seen: dict[str, str] | None
) -> HttpResponse:
    """Nothing is made unless every name is just as the teacher has `seen` it."""
    if reading.layout.unsure or reading.layout.cut is None:
        return _page(request, group, is_asking=True, **_how_it_is_read(reading))
    proposed, problem, moves = [], None, ClassListForm(request.POST).moves_by_key()
    try:
        proposed = _proposed(request, group, reading)
        if seen is not None and all(
            seen.get(each.entry.key) == each.name
            and not each.needs_an_answer
            and (each.entry.key in moves or not each.may_be_moved)
            for each in proposed
        ):
            moving = _to_move(proposed, moves)
            new = [each.name for each in proposed if each.name and each.name not in moving.values()]
            return _create(request, group, new, moving)
        if seen is not None:
            problem = _("Nothing has been made yet. Look at the names below, then try again.")
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise
        problem = refusal.message
    return _page(request, group, problem=problem, **_sections(proposed, moves), **_how_it_is_read(reading))


def _proposed(request: HttpRequest, group: Group, reading: Reading) -> list[Proposal]:
    found = entries.read(reading.sheet, reading.layout, reading.answers)
    others = viewers.require(request).managed_groups - {group.pk}
    elsewhere = Player.objects.filter(managed_by__in=others, managed_by__deleted_at=None)
    return child_names.with_namesakes(
        child_names.propose(group, found, reading.answers),
        elsewhere.select_related("managed_by").order_by("pk"),
    )


def _to_move(proposed: Sequence[Proposal], moves: dict[str, str]) -> dict[Player, str]:
    chosen = [
        (child, each.name)
        for each in proposed
        for child in each.may_be_moved
        if moves.get(each.entry.key) == str(child.pk)
    ]
    if len(dict(chosen)) < len(chosen):
        raise Refusal("invalid", _("Two rows move the same child. Choose “A new child” for one of them."))
    return dict(chosen)


def _create(request: HttpRequest, group: Group, new: list[str], moving: dict[Player, str]) -> HttpResponse:
    if not (new or moving):
        raise Refusal("invalid", _("There is nobody new in this list."))
    child_accounts.require_room(group, len(new) + len(moving))
    cards = make_children(request, group, new)
    # A list that only spells a child's name more loosely does not rename them.
    kept = {
        child: child.shown_name
        for child, name in moving.items()
        if names.plain_key(name) == names.plain_key(child.shown_name)
    }
    for child in moving:
        audit_log.write(
            require_player(request), Deed.MOVE_CHILD, player=child.pk, group=child.managed_by_id or 0
        )
    school_year.move_children(group, moving | kept)
    if STARTS_A_LESSON in request.GET:
        lessons.begin(group)
        return redirect("lesson", group.pk)
    return show_cards(request, group, cards) if cards else redirect(group)


def _sections(proposed: Sequence[Proposal], moves: dict[str, str]) -> dict[str, object]:
    """What needs the teacher comes first, so that a phone shows it without scrolling."""
    settled = [each for each in proposed if not each.needs_an_answer]
    return {
        "has_names": bool(proposed),
        "to_answer": [each for each in proposed if each.needs_an_answer],
        "may_move": [(each, moves.get(each.entry.key, "")) for each in settled if each.may_be_moved],
        "noted": [each for each in settled if each.note and not each.is_a_member],
        "to_add": [each.name for each in settled if each.name and not each.may_be_moved],
        "members": [each.entry.text for each in settled if each.is_a_member],
        "folded": [each for each in settled if each.is_a_member or not each.note],
    }


def _how_it_is_read(reading: Reading) -> dict[str, object]:
    sheet, chosen = reading.sheet, reading.layout
    above = sum(row.number < chosen.start for row in sheet.rows)
    rows = sheet.rows[max(0, above - ROWS_SHOWN_ABOVE) : above + ROWS_SHOWN_BELOW]
    used = {chosen.first, chosen.last, chosen.preferred, *chosen.beside, *chosen.unsure}
    columns = [(column, column in used) for column in range(sheet.width)]
    sample, answers = layout.question(sheet, chosen)
    return {
        "reading": reading.packed(),
        "sheet": sheet,
        "has_other_sheets": len(reading.sheets) > 1,
        "sample": sample,
        "answers": [(words, way == chosen) for words, way in answers],
        "form": LayoutForm(reading),
        "columns": [(column_letter(column), is_used) for column, is_used in columns],
        "rows": [
            (
                row.number,
                [(row.cell(column), is_used and row.number >= chosen.start) for column, is_used in columns],
            )
            for row in rows
        ],
        "language_form": "class-list",
    }


def _page(request: HttpRequest, group: Group, **context: object) -> HttpResponse:
    return render(
        request, "groups/add_children.html", {"group": group, "largest": sheets.LARGEST_FILE, **context}
    )
