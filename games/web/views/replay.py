"""A match's replay, and the link that shares it."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from games import engine
from games.accounts import viewers
from games.accounts.avatars import ANIMALS
from games.lib.refusals import Refusal, for_adults_only
from games.matches import access
from games.matches.domain import player_view
from games.matches.domain.table import Table
from games.matches.models import Share
from games.matches.runtime.coordinator import coordinator
from games.matches.services import visits
from games.web.api import schemas
from games.web.forms.match import ShareForm


@require_safe
@login_required
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    table = async_to_sync(visits.visit)(match_id, viewer, able_to_slap=False)
    return _replay(request, table, access.seat_to_read_from(viewer, table), reverse("match", args=[match_id]))


@require_POST
@login_required
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer = viewers.require(request)
    table = async_to_sync(visits.visit)(match_id, viewer, able_to_slap=False)
    if not access.may_revoke_replay_link(viewer, table):
        raise Refusal("forbidden", _("You have no seat at this table."))
    if ShareForm.read(request.POST)["revoke"]:
        Share.objects.filter(match=match_id).delete()
    elif not access.may_share_replay(viewer, table):
        raise (
            for_adults_only()
            if viewer.player.is_child
            else Refusal("forbidden", _("This page is not for you."))
        )
    elif table.has_ended:
        Share.objects.get_or_create(match_id=match_id)
    return redirect(reverse("match", args=[match_id], fragment="share"))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    table = async_to_sync(coordinator().table)(get_object_or_404(Share, token=token).match_id)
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
    if table.has_ended and schemas.is_count(asked) and int(asked) < len(table.seats):
        seat = int(asked)
    is_open = table.has_ended and (asked == "all" or seat is None)
    frames = []
    for state in engine.positions(table.deal, table.moves):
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
    return render(request, "matches/replay.html", context)
