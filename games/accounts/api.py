from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from games.accounts import door
from games.accounts.actions import devices, guests, tokens
from games.accounts.models import Player
from games.home.codes import open_to_guests
from games.lib import client_address
from games.lib.refusals import Refusal
from games.lib.validation import StrictSchema
from games.web import code_guesses
from games.web.api.auth import ApiRequest, require_own_page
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


class NewGuest(StrictSchema):
    name: str


class NewGuestWithCode(NewGuest):
    code: str | None = Field(
        default=None, description="A table's or a tournament's. A private site asks for it from the internet."
    )


class Switches(StrictSchema):
    """Those left out stay as they are."""

    sound: bool = True
    hears_phrases: bool = True
    slap_for_me: bool = False


@router.post(
    "/guests", auth=None, response=documented(Guest, 201), operation_id="games_web_api_players_create_guest"
)
def create_guest(request: HttpRequest, body: NewGuestWithCode) -> HttpResponse:
    """A new player with a name and a token. The token is shown only this once."""
    if body.code is not None and door.is_shut(request):
        code_guesses.require_found(request, None, open_to_guests(body.code) or None)
    guests.require_may_make(request)
    try:
        player = guests.create(body.name, client_address.of(request))
    except Refusal as refusal:
        raise refusal.about("name") from None
    return json_response(Guest(token=tokens.issue(player), player=someone(player)), 201)


@router.get("/me", response=documented(Someone), operation_id="games_web_api_players_me")
def me(request: ApiRequest) -> HttpResponse:
    return json_response(someone(request.auth.player))


@router.post("/me/switches", response=documented(Switches), operation_id="games_web_api_players_set_switches")
def set_switches(request: ApiRequest, body: Switches) -> HttpResponse:
    for name in body.model_fields_set:
        setattr(request.auth.player, name, getattr(body, name))
    request.auth.player.save(update_fields=body.model_fields_set)
    return json_response({name: getattr(request.auth.player, name) for name in Switches.model_fields})


class DevicePlayers(TypedDict):
    items: list[Someone]


@router.post(
    "/device/players",
    auth=None,
    response=documented(Someone, 201),
    tags=["devices"],
    operation_id="games_web_api_devices_add_player",
)
def add_player(request: HttpRequest, body: NewGuest) -> HttpResponse:
    """A new guest, kept on this browser beside any others. It takes the CSRF cookie and header."""
    require_own_page(request)
    guests.require_may_make(request)
    devices.require_room(request)
    try:
        guest = guests.create(body.name, client_address.of(request), beside=devices.players(request))
    except Refusal as refusal:
        raise refusal.about("name") from None
    devices.add(request, guest)
    return json_response(someone(guest), 201)


@router.get(
    "/device/players",
    auth=None,
    response=documented(DevicePlayers),
    tags=["devices"],
    operation_id="games_web_api_devices_list_players",
)
def list_players(request: HttpRequest) -> HttpResponse:
    """Any call acts as one of them with `?as=ID`."""
    get_token(request)  # Sets the CSRF cookie, so that a program can begin here.
    return json_response(DevicePlayers(items=[someone(each) for each in devices.players(request)]))
