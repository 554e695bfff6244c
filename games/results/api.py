"""Histories, profiles and leaderboards."""

from datetime import date
from typing import Literal

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema
from typing_extensions import TypedDict

from games import engine
from games.accounts import access
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.api.calls import router as matches_router
from games.matches.domain.table import Pace
from games.matches.models import Result
from games.results import history, history_export, profiles
from games.web.api.auth import ApiRequest
from games.web.api.responses import documented, json_response

router = Router(tags=["history"])


class Wanted(Schema):
    opponent: str | None = None
    result: Result | None = None
    pace: Pace | None = None
    seats: int | None = Field(default=None, ge=engine.MIN_SEATS, le=engine.MAX_SEATS)
    since: date | None = None
    until: date | None = None

    def filters(self) -> history.Filters:
        return history.Filters(**self.model_dump())


class Listing(TypedDict):
    items: list[history_export.Summary]
    next: str | None


class Leaders(TypedDict):
    items: list[profiles.Leader]


def _listing(player: Player, reader: Viewer, wanted: Wanted, cursor: str) -> HttpResponse:
    page = history.page(player, reader, wanted.filters(), cursor)
    return json_response(Listing(items=[history_export.summary(seat) for seat in page.seats], next=page.next))


@router.get(
    "/players/{name}", response=documented(profiles.Profile), operation_id="games_web_api_history_profile"
)
def profile(request: ApiRequest, name: str) -> HttpResponse:
    """Only the player gets `slap_times`, and opponents other than the caller."""
    return json_response(profiles.profile(access.find_player(request.auth, name), request.auth))


@router.get(
    "/players/{name}/matches",
    response=documented(Listing),
    operation_id="games_web_api_history_their_matches",
)
def their_matches(request: ApiRequest, name: str, wanted: Query[Wanted], cursor: str = "") -> HttpResponse:
    """Those of them that the caller may see."""
    return _listing(access.find_player(request.auth, name), request.auth, wanted, cursor)


# Ninja serves all the methods of one path from one router.
@matches_router.get("/matches", response=documented(Listing), operation_id="games_web_api_history_my_matches")
def my_matches(request: ApiRequest, wanted: Query[Wanted], cursor: str = "") -> HttpResponse:
    """The caller's matches, newest first. `next` is the cursor of the next page."""
    return _listing(request.auth.player, request.auth, wanted, cursor)


@router.get("/leaderboard", response=documented(Leaders), operation_id="games_web_api_history_leaderboard")
def leaderboard(request: ApiRequest, group: int | None = None) -> HttpResponse:
    """The site's, or that of one of the caller's groups."""
    return json_response(Leaders(items=profiles.leaders(request.auth, group)))


_FILES = {"description": "OK", "content": {"text/csv": {}, "application/x-ndjson": {}}}


@router.get(
    "/export",
    response=documented(None),
    openapi_extra={"responses": {200: _FILES}},
    operation_id="games_web_api_history_export",
)
def export(
    request: ApiRequest, wanted: Query[Wanted], format: Literal["csv", "ndjson"] = "ndjson"
) -> StreamingHttpResponse:
    """The caller's whole history, streamed: a row for each match, or the record of each that has ended."""
    if not access.may_open_private_pages(request.auth):
        raise Refusal("forbidden", _("Log in first."))
    return history_export.download(request.auth, wanted.filters(), format)
