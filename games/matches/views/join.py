"""Taking a seat, or watching: by a table's code, from the lobby, or by invitation."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import viewers
from games.accounts.forms.guest_name import NameForm
from games.accounts.models import SiteSettings
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import join_requests, newcomers, setup, watchers
from games.matches.domain import seating, who_may_sit
from games.matches.domain.table import Table
from games.matches.runtime import live_tables
from games.matches.runtime.coordinator import no_such_match
from games.matches.views.join_requests import ask as ask_to_join
from games.web.decorators import commits_in_steps, get_or_post


@commits_in_steps
@get_or_post
def sit(request: HttpRequest, match_id: str) -> HttpResponse:
    """From the lobby, or by invitation. A match that has been dealt is watched instead."""
    table, viewer = live_tables.load(match_id), viewers.current(request)
    is_invited = viewer is not None and access.invitations_to(viewer).filter(match=match_id).exists()
    is_listed = access.is_listed_for(viewer, table)
    is_listed &= table.options.visibility != "public" or SiteSettings.current().lobby_open
    if not (is_invited or is_listed or table.seat_of(request.user.pk) is not None):
        raise no_such_match()
    if table.status == "waiting":
        return _take_a_seat(request, table, has_code=is_invited)
    form = NameForm(request)
    if viewer or form.viewer():
        return redirect("match", match_id)
    return render(request, "matches/join.html", {"form": form, "table": table, "watch_at": request.path})


def with_its_code(request: HttpRequest, table: Table) -> HttpResponse:
    """Someone who pressed "Take a seat" just too late is told so, and offered to watch."""
    viewer = viewers.current(request)
    if _why_no_seat(table, request.user.pk):
        if viewer and access.may_ask_to_join(viewer, table) and join_requests.of(table.group, viewer.player):
            return ask_to_join(
                request, table.group or 0, table.id
            )  # They asked before the deal, and go on waiting.
        _require_may_watch(request, table)
        return _offer_to_watch(request, table, NameForm(request))
    return _take_a_seat(request, table, has_code=True)


def watch(request: HttpRequest, table: Table) -> HttpResponse:
    _require_may_watch(request, table)
    form = NameForm(request)
    if viewer := form.viewer():
        watchers.watch(table.id, viewer)
        return redirect("match", table.id)
    return _offer_to_watch(request, table, form)


def _why_no_seat(table: Table, player: int | None) -> Refusal | None:
    try:
        if table.seat_of(player) is None:
            seating.require_a_free_seat(table, player)
    except Refusal as refusal:
        return refusal
    return None


def _require_may_watch(request: HttpRequest, table: Table) -> None:
    if not watchers.may_watch(table, viewers.current(request)):
        refusal, no_seat = access.not_for_watching(table), _why_no_seat(table, request.user.pk)
        if no_seat and not table.has_ended:
            raise Refusal(no_seat.code, f"{no_seat.message} {refusal.message}")
        raise refusal


def _offer_to_watch(request: HttpRequest, table: Table, form: NameForm) -> HttpResponse:
    context = {"form": form, "table": table, "no_seat": _why_no_seat(table, request.user.pk)}
    return render(request, "matches/join.html", context | {"watch_at": reverse("watch", args=[table.code])})


def _take_a_seat(request: HttpRequest, table: Table, *, has_code: bool) -> HttpResponse:
    if table.seat_of(request.user.pk) is not None:
        return redirect("match", table.id)
    # Before anyone is asked for a name, or shown who is there.
    seating.require_a_free_seat(table, request.user.pk)
    viewer = viewers.current(request)
    if has_code and access.may_ask_to_join(viewer, table):
        return ask_to_join(request, table.group or 0, table.id)
    if viewer and not newcomers.is_welcome(table, viewer):
        raise who_may_sit.not_welcome() if viewer.circle is None else access.guests_meet_no_strangers()
    if table.group and not viewer:
        return redirect_to_login(request.path)
    form = NameForm(request)
    if viewer := form.viewer():
        setup.join(table.id, viewer, has_code=has_code, able_to_slap=False)
        return redirect("match", table.id)
    return render(request, "matches/join.html", {"form": form, "table": table})
