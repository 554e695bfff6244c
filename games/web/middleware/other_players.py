"""Offers a switch of player, in place of a page that is meant for someone else at this device.

A link can name its player, with `?for=`. Any other link is theirs if it is refused to the current player,
and leads to a match, a tournament or a group of theirs.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import ResolverMatch, is_valid_path, reverse
from django.utils import timezone

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.accounts.views.who_is_playing import offer_switch
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import shared_tables
from games.matches.domain.table import Table
from games.matches.runtime import live_tables
from games.notices.message import FOR_PLAYER
from games.tournaments import access as events
from games.tournaments import access as tournament_access
from games.web.middleware import GetResponse
from games.web.redirects import safe_path

PUPILS_PAGE_FOR = timedelta(hours=1)  # After their logout.


def offer_to_switch(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or request.path.startswith("/api/"):
            return get_response(request)
        if FOR_PLAYER in request.GET and (route := is_valid_path(request.path_info)):
            return _follow_named_link(request, route)
        response = get_response(request)
        if request.resolver_match and _is_refused(request, response):
            return _offer_instead(request, request.resolver_match, response)
        return response

    return middleware


def _follow_named_link(request: HttpRequest, route: ResolverMatch) -> HttpResponseBase:
    """The offer is the same whether or not the page exists."""
    query = request.GET.copy()
    wanted = query.pop(FOR_PLAYER)[-1]
    onward = safe_path(request.get_full_path().partition("?")[0] + (f"?{query.urlencode()}" if query else ""))
    named = next((each for each in _others(request) if str(each.pk) == wanted), None)
    if named is None or _share_the_screen(viewers.current(request), named, route):
        return redirect(onward)
    return offer_switch(request, [named], onward)


def _share_the_screen(viewer: Viewer | None, other: Viewer, route: ResolverMatch) -> bool:
    """A match that is being played has one page for both of them."""
    table = _table_of(route) if route.url_name == "match" else None
    if viewer is None or table is None or table.status != "playing":
        return False
    return len(shared_tables.at_this_device(table, [viewer, other])) == 2


def _is_refused(request: HttpRequest, response: HttpResponseBase) -> bool:
    if viewers.current(request) is None and response.get("Location", "").startswith(reverse("account_login")):
        return True
    return response.status_code in (403, 404)


def _offer_instead(request: HttpRequest, route: ResolverMatch, refusal: HttpResponseBase) -> HttpResponseBase:
    others = _others(request)
    table = _table_of(route) if others else None
    meant_for = _whose_match(table, others) if table else [each for each in others if _is_for(each, route)]
    if not meant_for:
        return redirect("home") if _was_a_pupils(request, route) else refusal
    was_removed = table is not None and request.user.pk in table.removed
    response = offer_switch(request, meant_for, request.get_full_path(), was_removed=was_removed)
    response.status_code = max(refusal.status_code, 403)
    return response


def _was_a_pupils(request: HttpRequest, route: ResolverMatch) -> bool:
    """A lesson's end logs its children out, and Back or a late redraw must not ask them for a password."""
    if viewers.current(request) or not (device := devices.key_of(request)):
        return False
    lately = timezone.now() - PUPILS_PAGE_FOR
    pupils = Player.objects.filter(
        managed_by__isnull=False, logins__device=device, logins__logged_out_at__gt=lately
    )
    if "match_id" in route.kwargs:
        return pupils.filter(seats__match=route.kwargs["match_id"]).exists()
    is_an_entrants = route.route.startswith("tournaments/<") and "board" not in route.route
    return is_an_entrants and pupils.filter(managed_by__tournaments__key=route.kwargs["key"]).exists()


def _whose_match(table: Table, others: Sequence[Viewer]) -> list[Viewer]:
    """Not everyone who may watch it, or a child would be offered a way to any public table."""
    may_see = [each for each in others if access.may_see(each, table)]
    return (
        [each for each in may_see if table.seat_of(each.pk, even_if_left=table.has_ended) is not None]
        or [each for each in others if access.invitations_to(each).filter(match=table.id).exists()]
        or [each for each in may_see if each.manages(table.group) or each.pk == table.owner]
    )


def _is_for(viewer: Viewer, route: ResolverMatch) -> bool:
    if "group_id" in route.kwargs:
        return viewer.manages(route.kwargs["group_id"])
    if route.route.startswith("tournaments/<"):
        with suppress(Refusal):
            tournament = tournament_access.find_tournament(viewer, route.kwargs["key"])
            is_allowed = events.is_listed_for if route.url_name == "tournament" else events.may_run
            return is_allowed(viewer, tournament)
    return route.route.startswith("owner/") and viewer.player.is_superuser


def _others(request: HttpRequest) -> list[Viewer]:
    return [each for each in devices.viewers_at(request) if each.pk != request.user.pk]


def _table_of(route: ResolverMatch) -> Table | None:
    with suppress(Refusal):
        if "match_id" in route.kwargs:
            return live_tables.load(route.kwargs["match_id"])
    return None
