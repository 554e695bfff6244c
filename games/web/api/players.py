from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from games.accounts import door, guests, tokens
from games.accounts.models import Player
from games.events import join_codes
from games.lib import client_address
from games.lib.refusals import Refusal
from games.web import code_guesses
from games.web.api import schemas
from games.web.api.auth import ApiRequest
from games.web.api.responses import documented, json_response

router = Router(tags=["players"])


class Someone(TypedDict):
    id: int
    name: str


class Guest(TypedDict):
    token: str
    player: Someone


def someone(player: Player) -> Someone:
    return {"id": player.pk, "name": player.name}


@router.post("/guests", auth=None, response=documented(Guest, 201))
def create_guest(request: HttpRequest, body: schemas.NewGuestWithCode) -> HttpResponse:
    """A new player with a name and a token. The token is shown only this once."""
    if body.code is not None and door.is_shut(request):
        code_guesses.require_found(request, None, join_codes.open_to_guests(body.code) or None)
    guests.require_may_make(request)
    try:
        player = guests.create(body.name, client_address.of(request))
    except Refusal as refusal:
        raise refusal.about("name") from None
    return json_response(Guest(token=tokens.issue(player), player=someone(player)), 201)


@router.get("/me", response=documented(Someone))
def me(request: ApiRequest) -> HttpResponse:
    return json_response(someone(request.auth.player))


@router.post("/me/switches", response=documented(schemas.Switches))
def set_switches(request: ApiRequest, body: schemas.Switches) -> HttpResponse:
    for name in body.model_fields_set:
        setattr(request.auth.player, name, getattr(body, name))
    request.auth.player.save(update_fields=body.model_fields_set)
    return json_response({name: getattr(request.auth.player, name) for name in schemas.Switches.model_fields})
