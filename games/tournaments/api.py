from itertools import groupby

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from games.accounts.viewers import Viewer
from games.events import assignments
from games.lib.validation import StrictSchema
from games.matches import schemas
from games.matches.domain.table import Options, Pace
from games.matches.schemas import ABOUT_THE_CLOCK, MAX_TURN_SECONDS, MIN_TURN_SECONDS, HouseRules
from games.screens.models import Screen
from games.tournaments import access, plans, standings
from games.tournaments.actions import entries, rounds, setup, withdrawals
from games.tournaments.actions.setup import MOST_ROUNDS
from games.tournaments.models import Entry, Tournament
from games.web import code_guesses
from games.web.api.auth import TOKEN_OR_COOKIE, ApiRequest, ScreenToken
from games.web.api.responses import Nothing, documented, json_response

router = Router(tags=["tournaments"])


class CreatedTournament(TypedDict):
    id: str
    code: str


class Entered(TypedDict):
    id: str


class RoundTable(TypedDict):
    match: str
    players: list[int | None]


class Round(TypedDict):
    tables: list[RoundTable]


class TournamentStanding(TypedDict):
    player: int | None
    name: str
    points: int
    wins: int
    opponents_points: int
    place: int | None


class TournamentView(TypedDict):
    id: str
    status: rounds.Status
    planned_rounds: int
    final: bool
    rounds: list[Round]
    standings: list[TournamentStanding]


class NewTournament(StrictSchema):
    rounds: int = Field(ge=1, le=MOST_ROUNDS)
    final: bool = False
    turn_seconds: int | None = Field(
        default=None, ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS, description=ABOUT_THE_CLOCK
    )
    rules: HouseRules = HouseRules()
    group: int | None = None
    pace: Pace = "live"
    round_minutes: int | None = Field(default=None, ge=1, le=MAX_TURN_SECONDS // 60)

    def tournament(self) -> Tournament:
        has_clock = "turn_seconds" in self.model_fields_set
        return Tournament(
            group_id=self.group,
            rounds=self.rounds,
            has_final=self.final,
            is_live=self.pace == "live",
            turn_seconds=self.turn_seconds if has_clock else Options(pace=self.pace).turn_seconds,
            round_minutes=self.round_minutes,
            rules=self.rules.model_dump(exclude_defaults=True),
        )


class NextRound(StrictSchema):
    round: int = Field(ge=1)


@router.post(
    "/tournaments",
    response=documented(CreatedTournament, 201),
    operation_id="games_web_api_tournaments_create_tournament",
)
def create_tournament(request: ApiRequest, body: NewTournament) -> HttpResponse:
    """The caller organises, and need not play."""
    tournament = setup.create(request.auth, body.tournament())
    return json_response(CreatedTournament(id=tournament.key, code=tournament.code), 201)


@router.post(
    "/tournaments/join",
    response=documented(Entered),
    operation_id="games_web_api_tournaments_join_tournament",
)
def join_tournament(request: ApiRequest, body: schemas.JoinRequest) -> HttpResponse:
    """A latecomer plays from the next round on. Joining again changes nothing."""
    tournament = code_guesses.require_found(request, request.auth, setup.with_code(body.code))
    entries.join(tournament, request.auth)
    assignments.mark_present(request.auth)
    return json_response(Entered(id=tournament.key))


@router.get(
    "/tournaments/{id}",
    response=documented(TournamentView),
    auth=[ScreenToken(), *TOKEN_OR_COOKIE],
    operation_id="games_web_api_tournaments_view_tournament",
)
def view_tournament(request: HttpRequest, id: str) -> HttpResponse:
    """The organiser gets all the standings. Anyone else gets the leaders', and a player their own too."""
    caller: Viewer | Screen = request.auth  # type: ignore[attr-defined]
    if isinstance(caller, Viewer):
        tournament = access.find_tournament(caller, id)
        assignments.mark_present(caller)
        return json_response(_view(tournament, caller))
    if caller.tournament is None or caller.tournament.key != id:
        raise access.no_such_tournament()
    return json_response(_view(caller.tournament, None))


@router.post(
    "/tournaments/{id}/rounds",
    response=documented(TournamentView),
    operation_id="games_web_api_tournaments_deal_round",
)
def deal_round(request: ApiRequest, id: str, body: NextRound) -> HttpResponse:
    """Organiser only. It seats everyone who has not withdrawn. Asking again changes nothing."""
    tournament = access.find_tournament(request.auth, id)
    access.require_organiser(request.auth, tournament)
    rounds.deal_round(tournament, body.round)
    return json_response(_view(tournament, request.auth))


@router.post(
    "/tournaments/{id}/withdraw",
    response=documented(Nothing),
    operation_id="games_web_api_tournaments_withdraw",
)
def withdraw(request: ApiRequest, id: str) -> HttpResponse:
    """The caller keeps their points, and leaves their running match."""
    withdrawals.withdraw(access.find_tournament(request.auth, id), request.auth.pk, Entry.WithdrawnBy.PLAYER)
    return json_response({})


def _view(tournament: Tournament, viewer: Viewer | None) -> TournamentView:
    status = rounds.status(tournament)  # First, so that a finished tournament never lacks its last points.
    ranked = standings.of(tournament)
    placed = ranked
    if not (viewer and access.may_see_every_rank(viewer, tournament)):
        placed = standings.podium(ranked) if status == "finished" else standings.leaders(ranked)
    own = [each for each in ranked if viewer and each.player == viewer.player and each not in placed]
    seats = plans.dealt(tournament).values_list("round", "match", "entry__player")
    return {
        "id": tournament.key,
        "status": status,
        "planned_rounds": tournament.rounds,
        "final": tournament.has_final,
        "rounds": [
            {
                "tables": [
                    {"match": match, "players": [player for *_where, player in table]}
                    for match, table in groupby(of_round, lambda seat: seat[1])
                ]
            }
            for _number, of_round in groupby(seats, lambda seat: seat[0])
        ],
        "standings": [
            {
                "player": each.player.pk if each.player else None,
                "name": each.name,
                "points": each.points,
                "wins": each.wins,
                "opponents_points": each.opponents_points,
                "place": None if each in own else each.rank,
            }
            for each in (*placed, *own)
        ],
    }
