from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from games.accounts import guests, rate_limits, tokens
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.web import ban_enforcement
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
def create_guest(request: HttpRequest, body: schemas.NewGuest) -> HttpResponse:
    """A new player with a name and a token. The token is shown only this once."""
    ban_enforcement.refuse_barred_browser(request)
    try:
        player = guests.create(body.name, rate_limits.address(request))
    except Refusal as refusal:
        raise refusal.about("name") from None
    return json_response(Guest(token=tokens.issue(player), player=someone(player)), 201)


@router.get("/me", response=documented(Someone))
def me(request: ApiRequest) -> HttpResponse:
    return json_response(someone(request.auth))


@router.post("/me/switches", response=documented(schemas.Switches))
def set_switches(request: ApiRequest, body: schemas.Switches) -> HttpResponse:
    for name in body.model_fields_set:
        setattr(request.auth, name, getattr(body, name))
    request.auth.save(update_fields=body.model_fields_set)
    return json_response({name: getattr(request.auth, name) for name in schemas.Switches.model_fields})
