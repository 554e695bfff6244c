from typing import Literal

from asgiref.sync import async_to_sync
from django.http import HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from games.accounts.models import Player
from games.matches.services import access
from games.moderation import reports
from games.web.api import schemas
from games.web.api.auth import Call
from games.web.api.responses import answer, gives

router = Router(tags=["safety"])


class NewReport(schemas.Shape):
    player: int
    reason: Literal["name", "cheating", "stalling", "unkind"]
    match: str | None = None


class Filed(TypedDict):
    id: int


def file_report(reporter: Player, player: int, reason: str, match_id: str | None) -> int:
    if match_id is not None:
        async_to_sync(access.visit)(match_id, reporter, able_to_slap=False)
    return reports.make(reporter, player, reason, match_id).pk


@router.post("/reports", response=gives(Filed, 201))
def report(request: Call, body: NewReport) -> HttpResponse:
    """The same complaint again joins the open report, and gets its id."""
    return answer(Filed(id=file_report(request.auth, body.player, body.reason, body.match)), 201)
