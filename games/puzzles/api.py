import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from games import engine
from games.engine.actions import TurnAction
from games.groups.access import managed_group
from games.puzzles import actions, collection, judging, puzzle_table
from games.puzzles.ideas import ANY_HINT, IDEAS
from games.puzzles.puzzle import Idea
from games.puzzles.schemas import PuzzleActions, PuzzleForAGroup
from games.web.api.auth import ApiRequest
from games.web.api.responses import Nothing, documented, json_response

router = Router(tags=["puzzles"])


class ListedPuzzle(TypedDict):
    id: str
    hands: list[list[engine.Card]]
    top: engine.Card
    color: engine.Color
    draw_pile: list[engine.Card]
    turns: int
    grade: int
    ideas: list[Idea]


class Puzzles(TypedDict):
    items: list[ListedPuzzle]


class PuzzleHint(TypedDict):
    idea: Idea | None
    words: str
    action: TurnAction


@router.get(
    "/puzzles", auth=None, response=documented(Puzzles), operation_id="games_web_api_puzzles_list_puzzles"
)
def list_puzzles(request: HttpRequest) -> HttpResponse:
    """All of them, easiest first. Seat 0 is to move, and can win within `turns` turns."""
    return json_response(Puzzles(items=msgspec.to_builtins(collection.all_puzzles())))


@router.post(
    "/puzzles/{id}/moves",
    auth=None,
    response=documented(puzzle_table.PuzzleVerdict),
    operation_id="games_web_api_puzzles_judge_moves",
)
def judge_moves(request: HttpRequest, id: str, body: PuzzleActions) -> HttpResponse:
    """The last action and the best defence to it. If it fails, the steps go on to the end. Stores nothing."""
    return json_response(puzzle_table.verdict(judging.judge(collection.find(id), body.actions)))


@router.post(
    "/puzzles/{id}/hint",
    auth=None,
    response=documented(PuzzleHint),
    operation_id="games_web_api_puzzles_puzzle_hint",
)
def puzzle_hint(request: HttpRequest, id: str, body: PuzzleActions) -> HttpResponse:
    """For the position after these actions."""
    idea, action = judging.hint(collection.find(id), body.actions)
    return json_response(
        PuzzleHint(idea=idea, words=str(IDEAS[idea].hint if idea else ANY_HINT), action=action)
    )


@router.post(
    "/puzzles/{id}/solution",
    response=documented(Nothing),
    operation_id="games_web_api_puzzles_record_solution",
)
def record_solution(request: ApiRequest, id: str, body: PuzzleActions) -> HttpResponse:
    """Marks it as solved by the caller, if these actions win."""
    actions.record_solution(request.auth.player, collection.find(id), body.actions)
    return json_response({})


@router.post(
    "/puzzles/{id}/show", response=documented(Nothing), operation_id="games_web_api_puzzles_show_puzzle"
)
def show_puzzle(request: ApiRequest, id: str, body: PuzzleForAGroup) -> HttpResponse:
    """Puts it, with these actions, on the screens of a group that the caller looks after."""
    actions.show_on_screens(
        managed_group(body.group, request.auth), collection.find(id), body.actions, body.hints_given
    )
    return json_response({})
