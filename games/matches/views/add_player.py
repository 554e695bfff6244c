"""From a waiting room, putting a new player on this device and seating them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.forms.guest_name import NameForm
from games.accounts.views.who_is_playing import switch_to
from games.matches import access
from games.matches.actions import shared_tables
from games.matches.domain import seating
from games.matches.runtime import live_tables
from games.matches.runtime.coordinator import no_such_match
from games.matches.views.play_together import seat_or_ask
from games.web.decorators import commits_in_steps, get_or_post
from games.web.errors import refusals_as_messages


@commits_in_steps
@get_or_post
@login_required
def add_player(request: HttpRequest, match_id: str) -> HttpResponse:
    """Someone who goes off to log in comes back here as the current player, and has no seat yet."""
    table, viewer = live_tables.load(match_id), viewers.require(request)
    seated = shared_tables.at_this_device(table, devices.viewers_at(request))
    if not any(access.may_see(each, table) for each in seated):
        raise no_such_match()
    seating.require_a_free_seat(table, viewer.pk)
    seating.require_unrated(table)
    has_a_seat = table.seat_of(viewer.pk) is not None
    if has_a_seat and request.method == "POST":
        devices.require_room(request)
    form = NameForm(request, is_another=has_a_seat)
    if newcomer := form.viewer():
        with refusals_as_messages(request):
            table = seat_or_ask(request, table, newcomer)
        # The waiting room's buttons are the host's, but children must not be handed an adult's powers.
        here = shared_tables.at_this_device(table, devices.viewers_at(request))
        returning = min(here or seated, key=lambda each: (each.is_protected, each.pk != table.host))
        return switch_to(request, returning, reverse("match", args=[match_id]))
    context = {"form": form, "match_id": match_id, "has_a_seat": has_a_seat, "onward": request.path}
    return render(
        request, "matches/add_player.html", context | {"former_guests": devices.former_guests(request)}
    )
