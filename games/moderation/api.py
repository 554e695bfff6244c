from typing import Literal

from django.http import HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from games.lib.validation import StrictSchema
from games.moderation.actions import reports
from games.web.api.auth import ApiRequest
from games.web.api.responses import documented, json_response

router = Router(tags=["safety"])


class NewReport(StrictSchema):
    player: int
    reason: Literal["name", "cheating", "stalling", "unkind"]
    match: str | None = None


class Filed(TypedDict):
    id: int


@router.post("/reports", response=documented(Filed, 201), operation_id="games_web_api_reports_report")
def report(request: ApiRequest, body: NewReport) -> HttpResponse:
    """The same complaint again joins the open report, and gets its id."""
    return json_response(Filed(id=reports.make(request.auth, body.player, body.reason, body.match).pk), 201)
