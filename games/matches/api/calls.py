from typing import Annotated

from django.http import HttpResponse
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from games.lib.bridge import on_loop
from games.matches import hints, own_matches, schemas
from games.matches.actions import gameplay, seen_moves, setup, table_controls, visits, watchers
from games.matches.domain import player_view, records
from games.matches.domain.table import Table
from games.screens import actions as screens
from games.screens.models import Screen
from games.web import code_guesses, links
from games.web.api.auth import TOKEN_OR_COOKIE, ApiRequest, ScreenToken
from games.web.api.responses import Nothing, documented, json_response
from games.web.asgi.long_polls import LONGEST_HOLD_SECONDS

router = Router(tags=["matches"])
A_VIEW = documented(player_view.View)
USUAL_MATCH, USUAL_BOT = schemas.NewMatch(), schemas.NewBot()  # For calls with no body.
Count = Annotated[int, Field(ge=0)]


class Created(TypedDict):
    id: str
    code: str
    url: str


class Seated(TypedDict):
    id: str
    seat: int | None


class Turns(TypedDict):
    matches: list[str]


def view_for(request: ApiRequest, table: Table) -> HttpResponse:
    return on_loop(_answer_with_view, request, table)


async def _answer_with_view(request: ApiRequest, table: Table) -> HttpResponse:
    await _note_what_a_program_sees(request, table)
    return json_response(_view(request, table))


def _view(request: ApiRequest, table: Table) -> player_view.View:
    view, curtain = visits.view(table, request.auth), request.GET.get("curtain")
    return player_view.behind_a_curtain(view, is_lifted=curtain == "lifted") if curtain else view


async def _note_what_a_program_sees(request: ApiRequest, table: Table) -> None:
    """A page says for itself what it has shown."""
    if "Authorization" in request.headers:
        await seen_moves.note(table, request.auth, table.version)


@router.post("/matches", response=documented(Created, 201), operation_id="games_web_api_matches_create_match")
def create_match(request: ApiRequest, body: schemas.NewMatch = USUAL_MATCH) -> HttpResponse:
    """The caller hosts, in seat 0. `url` is the invite link."""
    table = setup.create(request.auth, body.options(), body.bots, group=body.group)
    return json_response(Created(id=table.id, code=table.code, url=links.invite(request, table.code)), 201)


@router.post("/join", response=documented(Seated), operation_id="games_web_api_matches_join")
def join(request: ApiRequest, body: schemas.JoinRequest) -> HttpResponse:
    """Someone who is seated already gets the same seat again."""
    found = setup.match_with_code(body.code)
    match_id = code_guesses.require_found(request, request.auth, found)
    table = setup.join(match_id, request.auth, has_code=True)
    return json_response(Seated(id=table.id, seat=table.seat_of(request.auth.pk)))


@router.post("/watch", response=A_VIEW, operation_id="games_web_api_matches_watch")
def watch(request: ApiRequest, body: schemas.JoinRequest) -> HttpResponse:
    """From then on the caller may see the match, as a spectator."""
    found = setup.match_with_code(body.code)
    match_id = code_guesses.require_found(request, request.auth, found)
    return view_for(request, watchers.watch(match_id, request.auth))


@router.get(
    "/matches/{id}",
    response=A_VIEW,
    auth=[ScreenToken(), *TOKEN_OR_COOKIE],
    operation_id="games_web_api_matches_view_match",
)
async def view_match(
    request: ApiRequest,
    id: str,
    after: Count | None = None,
    wait: Count | None = None,
    hold: Count = LONGEST_HOLD_SECONDS,
) -> HttpResponse:
    """`after` adds moves since that version. `wait` waits up to `hold` seconds for a later revision."""
    caller: object = request.auth
    if isinstance(caller, Screen):
        table = await screens.table_for(caller, id, version=after or 0)
        view, reader = visits.spectators_view(table), None
    else:
        table = await visits.visit(id, request.auth, version=after or 0)
        if wait is None:  # After a wait the client may be gone, so nothing counts as seen.
            await _note_what_a_program_sees(request, table)
        view, reader = _view(request, table), None if "curtain" in request.GET else request.auth.pk
    if after is not None:
        view["moves"] = player_view.moves_since(table, reader, after)
    return json_response(view)


@router.post("/matches/{id}/start", response=A_VIEW, operation_id="games_web_api_matches_start")
def start(request: ApiRequest, id: str) -> HttpResponse:
    """Host only. Empty seats are dropped, and two must be filled."""
    return view_for(request, setup.start(id, request.auth))


@router.post("/matches/{id}/bots", response=A_VIEW, operation_id="games_web_api_matches_add_bot")
def add_bot(request: ApiRequest, id: str, body: schemas.NewBot = USUAL_BOT) -> HttpResponse:
    """Host only, before the deal."""
    return view_for(request, setup.add_bot(id, request.auth, body.level))


@router.post("/matches/{id}/options", response=A_VIEW, operation_id="games_web_api_matches_set_options")
def set_options(request: ApiRequest, id: str, body: schemas.TableOptions) -> HttpResponse:
    """Host only, before the deal. Those left out go back to their defaults."""
    return view_for(request, setup.set_options(id, request.auth, body.options(), body.group))


@router.post("/matches/{id}/order", response=A_VIEW, operation_id="games_web_api_matches_reorder")
def reorder(request: ApiRequest, id: str, body: schemas.NewOrder) -> HttpResponse:
    """Host only, before the deal. `order` has every seat's number, in the new order."""
    return view_for(request, setup.reorder(id, request.auth, body.order))


@router.post("/matches/{id}/code", response=A_VIEW, operation_id="games_web_api_matches_renew_code")
def renew_code(request: ApiRequest, id: str) -> HttpResponse:
    """Host only, before the deal. The old code and link stop working."""
    return view_for(request, setup.renew_code(id, request.auth))


@router.delete("/matches/{id}/seats/{n}", response=A_VIEW, operation_id="games_web_api_matches_remove_seat")
def remove_seat(request: ApiRequest, id: str, n: int) -> HttpResponse:
    """Host only, before the deal. Later seats move up."""
    return view_for(request, setup.remove_seat(id, request.auth, n))


@router.post("/matches/{id}/seats/{n}", response=A_VIEW, operation_id="games_web_api_matches_set_head_start")
def set_head_start(request: ApiRequest, id: str, n: int, body: schemas.SeatRequest) -> HttpResponse:
    """Host only, between slap rounds."""
    return view_for(request, table_controls.set_head_start(id, request.auth, n, body.head_start_ms))


@router.post("/matches/{id}/actions", response=A_VIEW, operation_id="games_web_api_matches_act")
async def act(request: ApiRequest, id: str, body: schemas.ActionRequest) -> HttpResponse:
    """Answers once the action is committed. Repeating an accepted `id` succeeds and changes nothing."""
    return await _answer_with_view(
        request, await gameplay.submit(id, request.auth, body.submission(request.scope["arrived_at"]))
    )


@router.post(
    "/matches/{id}/seen", response=documented(Nothing), operation_id="games_web_api_matches_note_seen"
)
async def note_seen(request: ApiRequest, id: str, body: schemas.Seen) -> HttpResponse:
    """The player has been shown the match up to this `version`, and needs no notice or recap of that."""
    await seen_moves.note(
        await visits.visit(id, request.auth, version=body.version), request.auth, body.version
    )
    return json_response({})


@router.post("/matches/{id}/phrases", response=A_VIEW, operation_id="games_web_api_matches_say")
def say(request: ApiRequest, id: str, body: schemas.PhraseRequest) -> HttpResponse:
    """At most three in 15 seconds."""
    return view_for(request, table_controls.say(id, request.auth, body.phrase))


@router.post("/matches/{id}/hint", response=documented(hints.Hint), operation_id="games_web_api_matches_hint")
async def hint(request: ApiRequest, id: str) -> HttpResponse:
    """What the hard bot would do in the caller's seat. Only against bots, on one's own turn."""
    return json_response(await hints.hint(await visits.visit(id, request.auth), request.auth.pk))


@router.post("/matches/{id}/resume", response=A_VIEW, operation_id="games_web_api_matches_resume")
def resume(request: ApiRequest, id: str) -> HttpResponse:
    """Takes the seat back from a cover."""
    return view_for(request, table_controls.resume(id, request.auth))


@router.post("/matches/{id}/leave", response=documented(Nothing), operation_id="games_web_api_matches_leave")
def leave(request: ApiRequest, id: str) -> HttpResponse:
    """After the deal this is final: a bot takes the seat and its cards."""
    table_controls.leave(id, request.auth)
    return json_response({})


@router.post(
    "/matches/{id}/rematch", response=documented(Seated), operation_id="games_web_api_matches_rematch"
)
def rematch(request: ApiRequest, id: str) -> HttpResponse:
    """A seat at a finished match's rematch, which is dealt when everyone has asked."""
    table = setup.play_again(id, request.auth)
    return json_response(Seated(id=table.id, seat=table.seat_of(request.auth.pk)))


@router.get(
    "/matches/{id}/record", response=documented(records.Record), operation_id="games_web_api_matches_record"
)
def record(request: ApiRequest, id: str) -> HttpResponse:
    """Everything needed to replay the match, once it has ended."""
    return json_response(records.record(visits.look(id, request.auth, able_to_slap=True)))


@router.get(
    "/turns", response=documented(Turns), tags=["notices"], operation_id="games_web_api_notices_turns"
)
def turns(request: ApiRequest) -> HttpResponse:
    """The matches in which it is the caller's turn. Asking does not make the caller present at them."""
    return json_response(Turns(matches=own_matches.turns_waiting(request.auth.player)))
