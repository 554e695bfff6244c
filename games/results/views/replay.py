"""A match's replay, and the link that shares it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from games import engine
from games.accounts import viewers
from games.accounts.avatars import ANIMALS
from games.lib import validation
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import visits
from games.matches.domain import player_view
from games.matches.domain.table import Table
from games.matches.runtime import live_tables
from games.results import actions
from games.results.models import Share
from games.results.views import match_story
from games.web.decorators import deed


@require_safe
@login_required
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    table = visits.look(match_id, viewer)
    return _replay(request, table, access.seat_to_read_from(viewer, table), reverse("match", args=[match_id]))


@deed
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    actions.share_replay(viewer, visits.look(match_id, viewer))
    return redirect(reverse("replay", args=[match_id], fragment="share"))


@deed
def revoke_link(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    actions.revoke_replay_link(viewer, visits.look(match_id, viewer))
    return redirect(reverse("replay", args=[match_id], fragment="share"))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    if (share := Share.objects.filter(token=token).first()) is None:
        raise Refusal(
            "not_found", _("This link to a replay has been revoked, or is not whole. Ask for a new one.")
        )
    table = live_tables.load(share.match_id)
    masks = tuple(
        replace(
            seat,
            player=None,
            name=str(word),
            avatar=animal,
            left_at=None,
            earlier_wins=0,
            card_back="",
            table_color="",
        )
        for seat, (animal, word) in zip(table.seats, ANIMALS.items(), strict=False)
    )
    return _replay(request, table.replace(id="", seats=masks, said=()), None, reverse("home"))


def _replay(request: HttpRequest, table: Table, own_seat: int | None, way_back: str) -> HttpResponse:
    """While a match runs, only through one's own seat."""
    if table.deal is None:
        raise Refusal("not_finished", _("The cards have not been dealt yet."))
    asked = request.GET.get("seat", "")
    seat = own_seat
    if table.has_ended and validation.is_count(asked) and int(asked) < len(table.seats):
        seat = int(asked)
    is_open = table.has_ended and (asked == "all" or seat is None)
    frames = []
    states = table.replay()
    for state in states:
        frame: dict[str, Any] = {**engine.view(state, None if is_open else seat), "legal": []}
        frames.append({**frame, "hands": state.hands} if is_open else frame)
    data = {
        "view": player_view.view(table, None, ()),
        "frames": frames,
        "moves": [
            engine.in_the_open(move) if is_open else engine.seen_by(move, seat) for move in table.moves
        ],
    }
    seats = [seat.shown_name for seat in table.seats] if table.has_ended else []
    context = {
        "replay": data,
        "seats": seats,
        "chosen": "all" if is_open else seat,
        "way_back": way_back,
        "view": data["view"],
        "has_others": any(each.player not in (None, request.user.pk) for each in table.seats),
    }
    if table.has_ended and table.id:  # A shared replay has no id, since it names nobody.
        context |= match_story.story(request, table, states, viewers.require(request))
    return render(request, "results/replay.html", context)
