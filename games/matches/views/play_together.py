"""Several players at one screen: what they do at a table as one."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.viewers import Viewer
from games.accounts.views.who_is_playing import switch_to
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import join_requests, setup, shared_tables, table_controls, visits
from games.matches.domain import play
from games.matches.domain.table import Table
from games.matches.forms.buttons import LeaveTogetherForm
from games.web import buttons
from games.web.decorators import commits_in_steps, deed
from games.web.errors import refusals_as_messages


@commits_in_steps
@deed
def seat_another(request: HttpRequest, match_id: str) -> HttpResponse:
    """In a waiting room, someone else at this device sits down too."""
    table = visits.look(match_id, viewers.require(request))
    play.seated(table, viewers.require(request).pk)
    other = devices.find(request, buttons.number(request, "player"))
    with refusals_as_messages(request):
        has_sat = other.pk in seat_or_ask(request, table, other).people
        if has_sat and viewers.require(request).is_protected and not other.is_protected:
            devices.switch(request, other)
    return redirect("match", table.id)


def seat_or_ask(request: HttpRequest, table: Table, newcomer: Viewer) -> Table:
    """Someone from outside a group sits with its children only once its adult has let them in."""
    outsiders = join_requests.outsiders_in_the_way(table, newcomer, devices.viewers_at(request))
    for each in outsiders:
        join_requests.ask(table.id, each, table.group or newcomer.player.managed_by_id)
    if outsiders:
        return table
    return setup.join(table.id, newcomer, has_code=newcomer.pk not in table.removed, able_to_slap=False)


@commits_in_steps
@deed
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    former = visits.look(match_id, viewer)
    table = setup.play_again(match_id, viewer)
    for other in players_at(request, former):
        with suppress(Refusal):  # The waiting room shows who is missing.
            if other.pk != viewer.pk:
                setup.play_again(match_id, other)
    return redirect("match", table.id)


@commits_in_steps
@deed
def leave(request: HttpRequest, match_id: str) -> HttpResponse:
    """One player of this screen, or with none named, all of them."""
    viewer, named = viewers.require(request), LeaveTogetherForm.read(request.POST)["player"]
    table = visits.look(match_id, viewers.require(request))
    here = shared_tables.at_this_device(table, devices.viewers_at(request))
    here = here if viewer.pk in (each.pk for each in here) else [viewer]
    staying = [each for each in here if named and each.pk != named]
    for each in here:
        if each not in staying:
            table_controls.leave(match_id, each)
    if not staying:
        return redirect("home")
    next_player = min(staying, key=lambda each: (each.pk != viewer.pk, each.is_protected))
    return switch_to(request, next_player, reverse("match", args=[match_id]))


def with_a_sanction_to_read(request: HttpRequest, table: Table) -> list[Viewer]:
    """The others at this screen. An adult with powers is left out, since the rest could not get past them."""
    viewer = viewers.require(request)
    sat_here = {seat.player for seat in table.seats if seat.player and seat.device == viewer.device_mark}
    if viewer.pk not in sat_here or len(sat_here) < 2 or table.has_ended:
        return []
    return [
        each
        for each in devices.viewers_at(request, even_if_barred=True)
        if each.pk in sat_here
        and each.player.has_sanction_to_read
        and not each.is_protected
        and (each.pk in table.people or each.player.is_barred)  # A ban takes its player's seat away.
    ]


def players_at(request: HttpRequest, table: Table) -> list[Viewer]:
    """Those who share this screen at that table. Empty if the current player has it alone."""
    if not access.shares_the_screen(viewers.require(request), table):
        return []
    here = shared_tables.at_this_device(table, devices.viewers_at(request))
    return here if len(here) > 1 else []
