"""A match's page: the waiting room, then the table, then the result."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts import access, devices, viewers
from games.accounts.models import BOT_SPEEDS
from games.accounts.viewers import Viewer
from games.engine.turn import moves_hands
from games.events.tournaments import setup as tournament_setup
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches.domain import phrases, play, player_view
from games.matches.domain.table import MOST_AT_A_DEVICE, Table
from games.matches.models import Invitation, JoinRequest
from games.matches.models.notifications import NotificationChannel
from games.matches.services import invitations, seen_moves, shared_tables, visits
from games.web.forms import table_choice
from games.web.presentation import (
    celebration,
    hints,
    journey_match,
    links,
    match_story,
    no_script_table,
    rematch_offer,
)
from games.web.views import play_together, tournaments
from games.web.views.devices import offer_switch

SCRIPTS_COOKIE = "zone"


@require_safe
@ensure_csrf_cookie
@login_required
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    table, view, last_seen = async_to_sync(_look)(match_id, viewer)
    was_removed = viewer.pk in table.removed and view["you"] is None
    if was_removed and shared_tables.at_this_device(table, devices.viewers_at(request)):
        raise Refusal("not_found", _("You have been taken off this table."))  # The others are offered it.
    if unread := play_together.with_a_sanction_to_read(request, table):
        return offer_switch(request, unread[:1], request.get_full_path(), is_a_message=True)
    here = play_together.players_at(request, table)
    # With no scripts there is no curtain, so each player opens the match as themselves.
    together = [] if "plain" in request.GET else here
    # Scripts set that cookie. If they have been switched off since, the page sends the browser to `?plain`.
    is_plain = "plain" in request.GET or not (together or SCRIPTS_COOKIE in request.COOKIES)
    if is_plain and "refreshed" not in request.GET and table.status == "playing":
        table = async_to_sync(shared_tables.end_covers)(table, here or [viewer])
        view = async_to_sync(_view)(table, viewer)
    seats: list[dict[str, Any]] = [
        {**seat, "number": number, "occupant": table.seats[number].occupant}
        for number, seat in enumerate(view["seats"])
    ]
    context: dict[str, Any] = {
        "view": view,
        "seats": seats,
        "is_host": table.host == viewer.pk and not table.event,
        "in_lesson": table.event is not None and not table.in_tournament,
        "was_removed": was_removed,
        "together": together,
    }
    if table.status != "playing":
        context["topics"] = [topic("match", table.id)]
    if table.status == "waiting":
        return render(request, "matches/waiting.html", context | _waiting_room(request, viewer, table))
    context |= journey_match.context(table, viewer.player)
    if table.has_ended:
        for each in together:
            async_to_sync(seen_moves.note)(table, each, table.version)
        return render(request, "matches/result.html", context | _result(request, viewer, table, seats))
    if together:
        context |= _shared_screen(request, table, view, together)
    else:
        view["moves"] = player_view.moves_since(table, viewer.pk, 0)
    if is_plain:
        context["players"] = [each.player for each in here]
        context["player_on_turn"] = table.seats[table.state.turn].person
        context["hosting_player"] = None if view["host"] is None else table.host
        context["plain"] = no_script_table.context(
            view, last_seen or 0, _hint_if_asked(request, table, viewer), is_leaving="leaving" in request.GET
        )
    context["visit"] = {
        "last_seen": last_seen,
        "now": timezone.now(),
        "get_notices": list(
            NotificationChannel.objects.filter(player__in=table.people).values_list("player", flat=True)
        ),
    }
    context["phrases"] = [(name, words, name in phrases.EMOTES) for name, words in phrases.WORDS.items()]
    context["offers_hints"] = not together and hints.are_offered(table, viewer.pk)
    if table.in_tournament and table.owner == viewer.pk:
        context["own_tournament"] = tournament_setup.of_table(table, viewer)
    context["bot_speeds"] = BOT_SPEEDS
    context["link"] = links.absolute(request, request.path)
    response = render(request, "matches/table.html", context)
    if "plain" in request.GET:
        response.delete_cookie(SCRIPTS_COOKIE)
    return response


def _result(
    request: HttpRequest, viewer: Viewer, table: Table, seats: list[dict[str, Any]]
) -> dict[str, Any]:
    _add_logins(seats, viewer)
    winner = table.game.winner if table.game else None
    last: Mapping[str, Any] = {} if winner is None else table.moves[-1]
    context = {
        "standings": sorted(seats, key=lambda seat: (seat["number"] != winner, seat["cards"])),
        "is_void": table.void,
        "is_rematch": table.former_dealer is not None,
        "won_by_gift": last.get("type") == "slap_result",
        "won_by_swap": moves_hands(last),
        "won_on_time": last.get("type") == "time_up",
        **celebration.context(table, viewer.player, seats),
    }
    if table.status == "finished" and viewer.pk in table.people and not table.event:
        context["rematch"] = rematch_offer.offer(table, viewer)
    if table.in_tournament and (tournament := tournament_setup.of_table(table, viewer)):
        context |= tournaments.progress_context(request, tournament)
    return context | match_story.story(request, table, viewer)


async def _look(match_id: str, viewer: Viewer) -> tuple[Table, player_view.View, int | None]:
    """With the version that the player had seen before."""
    table = await visits.visit(match_id, viewer, able_to_slap=False)
    last_seen = await seen_moves.last_version(table, viewer) if table.status == "playing" else None
    if table.has_ended:
        await seen_moves.note(table, viewer, table.version)
    return table, visits.view(table, viewer), last_seen


async def _view(table: Table, viewer: Viewer) -> player_view.View:
    """It says who is present, which may be read only on the event loop."""
    return visits.view(table, viewer)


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
            "banked": len(table.seats[seat].bank),
            "last_seen": async_to_sync(seen_moves.last_version)(table, each),
        }
        for each in together
    ]
    has_open_hands = request.COOKIES.get(play_together.OPEN_HANDS_COOKIE) == "yes"
    return {"view": public, "players_here": players, "has_open_hands": has_open_hands}


def _add_logins(seats: list[dict[str, Any]], viewer: Viewer) -> None:
    """For links to the profiles that the viewer may open. A group's table shows a child by another name."""
    known = access.known_players(viewer).filter(pk__in=[seat["player"] for seat in seats])
    logins = dict(known.values_list("pk", "name"))
    for seat in seats:
        seat["login"] = logins.get(seat["player"])


def _hint_if_asked(request: HttpRequest, table: Table, viewer: Viewer) -> hints.Hint | None:
    with suppress(Refusal):
        if request.GET.get("hint") == str(table.version):
            return async_to_sync(hints.hint)(table, viewer.pk)
    return None


def _waiting_room(request: HttpRequest, viewer: Viewer, table: Table) -> dict[str, Any]:
    context: dict[str, Any] = {
        "free_seats": range(table.free_seats),
        "expected": access.known_players(viewer).filter(pk__in=table.expected),
        "is_rematch": table.former_dealer is not None,
        "is_quick": table.deals_at is not None,
    }
    if viewer.pk in table.people:
        context["present_at"] = [table.id]
        context["invite"] = links.invite(request, table.code)
        context["friends"] = invitations.invitable(table, viewer) if table.free_seats else []
        on_the_device = devices.viewers_at(request)
        here = shared_tables.at_this_device(table, on_the_device)
        if table.free_seats and not table.options.rated and len(here) < MOST_AT_A_DEVICE:
            context["may_add_a_player"] = bool(here)
            others = (each for each in on_the_device if table.seat_of(each.pk) is None)
            context["others_here"] = [each.player for each in others if visits.is_welcome(table, each)]
        context["is_someone_asking"] = (
            table.group and JoinRequest.objects.filter(match=table.id, is_refused=False).exists()
        )
        if context["is_someone_asking"] and not viewer.manages(table.group):
            context["adults_here"] = [each.player for each in on_the_device if each.manages(table.group)]
        context["invited"] = Invitation.objects.filter(match=table.id).values_list("recipient", flat=True)
    if viewer.pk == table.host:
        context["head_starts"] = (0, 300, 600, 1000)
        context |= table_choice.questions(table, viewer)
    return context
