"""A match's page: the waiting room, then the table, then the result."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.models import BOT_SPEEDS
from games.accounts.viewers import Viewer
from games.accounts.views.who_is_playing import offer_switch
from games.lib import hooks
from games.lib.bridge import on_loop
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches import hints
from games.matches.actions import seen_moves, shared_tables, visits
from games.matches.domain import phrases, play, player_view
from games.matches.domain.table import Table
from games.matches.views import no_script_table, play_together, waiting_room
from games.notices.models import players_with_a_channel
from games.results.views import result_page
from games.web import links

SCRIPTS_COOKIE = "zone"


@require_safe
@ensure_csrf_cookie
@login_required
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    return draw(request, shared_tables.host_from_this_device(visits.look(match_id, viewer), viewer))


def draw(request: HttpRequest, table: Table) -> HttpResponse:
    """For a viewer who may see the table."""
    viewer = viewers.require(request)
    was_removed = viewer.pk in table.removed and table.seat_of(viewer.pk) is None
    if was_removed and shared_tables.at_this_device(table, devices.viewers_at(request)):
        # After a refusal, the page is offered to the device's other players, who still sit there.
        raise Refusal("not_found", _("You have been taken off this table."))
    if unread := play_together.with_a_sanction_to_read(request, table):
        return offer_switch(request, unread[:1], request.get_full_path(), is_a_message=True)
    here = play_together.players_at(request, table)
    # With no scripts there is no curtain, so each player opens the match as themselves.
    together = [] if "plain" in request.GET else here
    # Scripts set that cookie. If they have been switched off since, the page sends the browser to `?plain`.
    is_plain = "plain" in request.GET or not (together or SCRIPTS_COOKIE in request.COOKIES)
    if is_plain and "refreshed" not in request.GET and table.status == "playing":
        table = shared_tables.end_covers(table, here or [viewer])
    view = visits.view_for_a_page(table, viewer)
    seats: list[dict[str, Any]] = [
        {**seat, "number": number, "occupant": table.seats[number].occupant}
        for number, seat in enumerate(view["seats"])
    ]
    context: dict[str, Any] = {
        "view": view,
        "seats": seats,
        "is_host": table.host == viewer.pk and table.policy.has_host,
        "was_removed": was_removed,
        "together": together,
    }
    if table.status != "playing":
        context["topics"] = [topic("match", table.id)]
    if table.status == "waiting":
        return render(request, "matches/waiting.html", context | waiting_room.context(request, viewer, table))
    for added in hooks.run("MATCH_PAGE", request, table):
        context |= added
    if table.has_ended:
        for each in [viewer, *(each for each in together if each.pk != viewer.pk)]:
            on_loop(seen_moves.note, table, each, table.version)
        return render(request, "results/result.html", context | result_page.context(viewer, table, seats))
    response = render(
        request, "matches/table.html", context | _table(request, table, view, here, is_plain=is_plain)
    )
    if "plain" in request.GET:
        response.delete_cookie(SCRIPTS_COOKIE)
    return response


def _table(
    request: HttpRequest, table: Table, view: player_view.View, here: list[Viewer], *, is_plain: bool
) -> dict[str, Any]:
    viewer, is_shared = viewers.require(request), bool(here) and not is_plain
    last_seen = seen_moves.last_version(table, viewer)
    context: dict[str, Any] = {
        "visit": {
            "last_seen": last_seen,
            "now": timezone.now(),
            "get_notices": players_with_a_channel(table.people),
        },
        "phrases": [(name, words, name in phrases.EMOTES) for name, words in phrases.WORDS.items()],
        "offers_hints": hints.are_offered(table, viewer.pk),
        "bot_speeds": BOT_SPEEDS,
        "link": links.absolute(request, request.path),
    }
    if is_shared:
        return context | _shared_screen(request, table, view, here)
    view["moves"] = player_view.moves_since(table, viewer.pk, 0)
    if is_plain:
        context["players"] = [each.player for each in here]
        context["player_on_turn"] = table.seats[table.state.turn].person
        context["hosting_player"] = None if view["host"] is None else table.host
        context["plain"] = no_script_table.context(
            view, last_seen or 0, _hint_if_asked(request, table, viewer), is_leaving="leaving" in request.GET
        )
    return context


def _shared_screen(
    request: HttpRequest, table: Table, view: player_view.View, together: list[Viewer]
) -> dict[str, Any]:
    """The page itself holds no hand, and no card that anyone drew."""
    public = player_view.behind_a_curtain(view, is_lifted=False)
    public["moves"] = player_view.moves_since(table, None, 0)
    players = [
        {
            "id": each.pk,
            "seat": (seat := play.seated(table, each.pk)),
            "slaps": not each.player.slap_for_me,
            "has_switch": each.player.uses_one_switch,
            "banked": len(table.seats[seat].bank),
            "last_seen": seen_moves.last_version(table, each),
        }
        for each in together
    ]
    return {"view": public, "players_here": players}


def _hint_if_asked(request: HttpRequest, table: Table, viewer: Viewer) -> hints.Hint | None:
    with suppress(Refusal):
        if request.GET.get("hint") == str(table.version):
            return on_loop(hints.hint, table, viewer.pk)
    return None
