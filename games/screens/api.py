from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from typing_extensions import TypedDict

from games.accounts import rate_limits
from games.lib import client_address
from games.lib.refusals import Refusal
from games.lib.validation import StrictSchema
from games.screens import actions as screens
from games.screens.views import codes
from games.web.api.auth import ApiRequest
from games.web.api.responses import Nothing, documented, json_response

router = Router(tags=["screens"])


class NewScreen(TypedDict):
    token: str
    code: str


class Pairing(StrictSchema):
    code: str
    match: str | None = None
    group: int | None = None
    tournament: str | None = None


@router.post(
    "/screens",
    auth=None,
    response=documented(NewScreen, 201),
    operation_id="games_web_api_screens_create_screen",
)
def create_screen(request: HttpRequest) -> HttpResponse:
    """Once a player has paired its `code`, its `token` gets the spectator's view of that match."""
    screen, token = screens.create(client_address.of(request))
    return json_response(NewScreen(token=token, code=screen.code), 201)


@router.post("/screens/pair", response=documented(Nothing), operation_id="games_web_api_screens_pair_screen")
def pair_screen(request: ApiRequest, body: Pairing) -> HttpResponse:
    """With a match or a tournament where the caller plays, or with one of those or a group that they run."""
    if sum(each is not None for each in (body.match, body.group, body.tournament)) != 1:
        raise Refusal("invalid", "match: " + _("Name a match, a group or a tournament."))
    chosen = screens.choose(request.auth, body.match, body.group, body.tournament)
    with rate_limits.counting_failures(*codes.limits_for(request, request.auth.player)):
        screen = screens.with_code(body.code, request.auth.player)
    screens.pair(screen, request.auth.player, chosen)
    return json_response({})
