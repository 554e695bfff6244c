from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from typing_extensions import TypedDict

from games.accounts import rate_limits
from games.accounts.groups.models import Group
from games.lib import client_address
from games.lib.refusals import Refusal
from games.screens import pairing
from games.solo.puzzles import on_screen
from games.web import code_guesses
from games.web.api import schemas
from games.web.api.auth import ApiRequest
from games.web.api.responses import Nothing, documented, json_response

router = Router(tags=["screens"])


class NewScreen(TypedDict):
    token: str
    code: str


@router.post("/screens", auth=None, response=documented(NewScreen, 201))
def create_screen(request: HttpRequest) -> HttpResponse:
    """Once a player has paired its `code`, its `token` gets the spectator's view of that match."""
    screen, token = pairing.create(client_address.of(request))
    return json_response(NewScreen(token=token, code=screen.code), 201)


@router.post("/screens/pair", response=documented(Nothing))
def pair_screen(request: ApiRequest, body: schemas.Pairing) -> HttpResponse:
    """With a match or a tournament where the caller plays, or with one of those or a group that they run."""
    if sum(each is not None for each in (body.match, body.group, body.tournament)) != 1:
        raise Refusal("invalid", "match: " + _("Name a match, a group or a tournament."))
    if body.tournament is None:
        chosen = pairing.choose(request.auth, body.match, body.group)
    else:
        chosen = pairing.choose_tournament(request.auth, body.tournament)
    with rate_limits.counting_failures(*code_guesses.limits_for_screens(request, request.auth.player)):
        screen = pairing.with_code(body.code, request.auth.player)
    pairing.pair(screen, request.auth.player, chosen)
    if chosen.group:
        on_screen.take_down(Group(pk=chosen.group))
    return json_response({})
