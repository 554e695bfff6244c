from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from ninja import Router
from typing_extensions import TypedDict

from games.accounts import devices, guests
from games.lib import client_address
from games.lib.refusals import Refusal
from games.web.api import schemas
from games.web.api.auth import require_own_page
from games.web.api.players import Someone, someone
from games.web.api.responses import documented, json_response

router = Router(tags=["devices"])


class DevicePlayers(TypedDict):
    items: list[Someone]


@router.post("/device/players", auth=None, response=documented(Someone, 201))
def add_player(request: HttpRequest, body: schemas.NewGuest) -> HttpResponse:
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


@router.get("/device/players", auth=None, response=documented(DevicePlayers))
def list_players(request: HttpRequest) -> HttpResponse:
    """Any call acts as one of them with `?as=ID`."""
    get_token(request)  # Sets the CSRF cookie, so that a program can begin here.
    return json_response(DevicePlayers(items=[someone(each) for each in devices.players(request)]))
