"""Taking a seat, or watching: by a code, from the lobby, or by invitation."""

from asgiref.sync import async_to_sync
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.models import SiteSettings
from games.events import lessons
from games.events.models import Tournament
from games.events.tournaments.setup import with_code as tournament_with_code
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.domain import permissions, seating
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator, no_such_match
from games.matches.services import setup, visits
from games.web import code_guesses
from games.web.api.responses import status_of, with_retry_after
from games.web.decorators import commits_in_steps, get_or_post
from games.web.forms.guest_name import NameForm
from games.web.forms.match import WatchForm
from games.web.views import tournaments
from games.web.views.join_requests import ask as ask_to_join


@commits_in_steps
@get_or_post
def sit(request: HttpRequest, match_id: str) -> HttpResponse:
    """From the lobby, or by invitation. A match that has been dealt is watched instead."""
    table, viewer = async_to_sync(coordinator().table)(match_id), viewers.current(request)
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
    return render(request, "start/join.html", {"form": form, "table": table, "offers_to_watch": True})


@require_safe
@ensure_csrf_cookie
def enter_code(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("code"):
        return join(request, code)
    return render(request, "start/enter_code.html")


@commits_in_steps
@get_or_post
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        event = lessons.with_code(code) or tournament_with_code(code)
        found = event.code if event else async_to_sync(setup.match_with_code)(code)
        found = code_guesses.require_found(request, viewers.current(request), found)
        if isinstance(event, Tournament):
            return (
                redirect("join", found) if code != found or request.GET else tournaments.join(request, event)
            )
        if event:
            return redirect("tap-name", found)
        table = async_to_sync(coordinator().table)(found)
        if code != table.code or request.GET:
            return redirect("join", table.code)
        no_seat = _why_no_seat(table, request.user.pk)
        if no_seat or WatchForm.read(request.POST)["watch"]:
            return _watch(request, table, no_seat)
        return _take_a_seat(request, table, has_code=True)
    except Refusal as refusal:
        context = {"code": code, "problem": refusal.message}
        return with_retry_after(
            render(request, "start/enter_code.html", context, status=status_of(refusal)), refusal
        )


def _why_no_seat(table: Table, player: int | None) -> Refusal | None:
    try:
        if table.seat_of(player) is None:
            seating.require_a_free_seat(table, player)
    except Refusal as refusal:
        return refusal
    return None


def _watch(request: HttpRequest, table: Table, no_seat: Refusal | None) -> HttpResponse:
    if not async_to_sync(visits.may_watch)(table, viewers.current(request)):
        refusal = access.not_for_watching(table)
        if no_seat and not table.has_ended:
            raise Refusal(no_seat.code, f"{no_seat.message} {refusal.message}")
        raise refusal
    form = NameForm(request)
    # Someone who pressed "Take a seat" just too late is told so, and asked again.
    if WatchForm.read(request.POST)["watch"] and (viewer := form.viewer()):
        async_to_sync(visits.watch)(table.id, viewer)
        return redirect("match", table.id)
    context = {"form": form, "table": table, "offers_to_watch": True, "no_seat": no_seat}
    return render(request, "start/join.html", context)


def _take_a_seat(request: HttpRequest, table: Table, *, has_code: bool) -> HttpResponse:
    if table.seat_of(request.user.pk) is not None:
        return redirect("match", table.id)
    # Before anyone is asked for a name, or shown who is there.
    seating.require_a_free_seat(table, request.user.pk)
    viewer = viewers.current(request)
    if has_code and access.may_ask_to_join(viewer, table):
        return ask_to_join(request, table)
    if viewer and not visits.is_welcome(table, viewer):
        raise permissions.not_welcome() if viewer.circle is None else access.guests_meet_no_strangers()
    if table.group and not viewer:
        return redirect_to_login(request.path)
    form = NameForm(request)
    if viewer := form.viewer():
        async_to_sync(setup.join)(table.id, viewer, has_code=has_code, able_to_slap=False)
        return redirect("match", table.id)
    return render(request, "start/join.html", {"form": form, "table": table})
