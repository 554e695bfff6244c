"""Calls about a match's pace: switching, pausing, covering, and banking slaps."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Path, Router
from typing_extensions import TypedDict

from games.matches import schemas
from games.matches.actions import slap_banking, table_controls
from games.matches.api.calls import A_VIEW, view_for
from games.web.api.auth import ApiRequest
from games.web.api.responses import documented, json_response

router = Router(tags=["pace"])
PAUSE = schemas.PauseRequest()

Cue = TypedDict("Cue", {"try": str})


class Counted(TypedDict):
    ms: int | None
    false_start: bool


@router.post("/matches/{id}/pace", response=A_VIEW, operation_id="games_web_api_pacing_set_pace")
def set_pace(request: ApiRequest, id: str, body: schemas.PaceRequest) -> HttpResponse:
    """Host only. Each pace keeps its own turn time."""
    return view_for(request, table_controls.set_pace(id, request.auth, body.pace))


@router.post("/matches/{id}/pause", response=A_VIEW, operation_id="games_web_api_pacing_pause")
def pause(request: ApiRequest, id: str, body: schemas.PauseRequest = PAUSE) -> HttpResponse:
    """Host only, at live pace. A pause ends by itself after 15 minutes."""
    return view_for(request, table_controls.set_paused(id, request.auth, body.paused))


@router.post("/matches/{id}/choosing", response=A_VIEW, operation_id="set_choosing")
def set_choosing(request: ApiRequest, id: str, body: schemas.ChoosingRequest) -> HttpResponse:
    """The caller has opened or closed a card's choices. While they are open, bots wait up to 15 seconds."""
    return view_for(request, table_controls.set_choosing(id, request.auth, body.open))


@router.post("/matches/{id}/speed", response=A_VIEW, operation_id="games_web_api_pacing_set_speed")
def set_speed(request: ApiRequest, id: str, body: schemas.SpeedRequest) -> HttpResponse:
    """Host only."""
    return view_for(request, table_controls.set_bot_delay(id, request.auth, body.bot_delay_ms))


@router.post("/matches/{id}/seats/{n}/cover", response=A_VIEW, operation_id="games_web_api_pacing_cover")
def cover(request: ApiRequest, id: str, n: int) -> HttpResponse:
    """For anyone seated from `coverable_at`, and at live pace for the host while that player is away."""
    return view_for(request, table_controls.hand_to_cover(id, request.auth, n))


@router.post("/matches/{id}/bank", response=documented(Cue), operation_id="games_web_api_pacing_cue")
async def cue(request: ApiRequest, id: str) -> HttpResponse:
    """Answers after 1 to 3 seconds. That answer is the cue, and the try is spent."""
    return json_response({"try": await slap_banking.cue(id, request.auth)})


@router.post(
    "/matches/{id}/bank/{try}", response=documented(Counted), operation_id="games_web_api_pacing_claim"
)
async def claim(
    request: ApiRequest, id: str, attempt: Annotated[str, Path(alias="try")], body: schemas.Claim
) -> HttpResponse:
    """Judged like a slap. After 4 seconds the try is a miss, and `ms` is null."""
    counted = await slap_banking.answer(id, request.auth, attempt, body.ms, request.scope["arrived_at"])
    ms, false_start = counted or (None, False)
    return json_response(Counted(ms=ms, false_start=false_start))
