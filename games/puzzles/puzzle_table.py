"""A puzzle's positions, in the shapes that the API and the table's scripts take."""

from typing import Any

from typing_extensions import TypedDict

from games import engine
from games.accounts.models import Player
from games.engine.state import Phase
from games.matches.domain import player_view
from games.matches.staged_table import staged
from games.puzzles import judging
from games.puzzles.puzzle import Puzzle
from games.puzzles.solver import PLAYER, Position


class PuzzlePosition(TypedDict):
    hands: list[list[engine.Card]]
    draw_pile: list[engine.Card]
    top: engine.Card
    color: engine.Color | None
    phase: Phase
    turn: int
    winner: int | None
    turns_left: int
    legal: list[engine.Action]


class PuzzleStep(TypedDict):
    move: engine.SeenMove
    position: PuzzlePosition


class PuzzleVerdict(TypedDict):
    status: judging.Status
    before: PuzzlePosition
    steps: list[PuzzleStep]


def verdict(judged: judging.Verdict) -> PuzzleVerdict:
    return {
        "status": judged.status,
        "before": _position(judged.before),
        "steps": [
            {"move": engine.in_the_open(move), "position": _position(after)} for move, after in judged.steps
        ],
    }


def page_data(puzzle: Puzzle, judged: judging.Verdict, player: Player | None) -> dict[str, Any]:
    table = staged(player, len(puzzle.hands))
    view = player_view.view(table.replace(game=puzzle.state), PLAYER, [PLAYER])
    return {"id": puzzle.id, "turns": puzzle.turns, "view": view, "verdict": verdict(judged)}


def _position(position: Position) -> PuzzlePosition:
    state = position.state
    return {
        "hands": [list(hand) for hand in state.hands],
        "draw_pile": list(state.draw_pile),
        "top": state.top,
        "color": state.color,
        "phase": state.phase,
        "turn": state.turn,
        "winner": state.winner,
        "turns_left": position.turns_left,
        "legal": engine.legal(state, PLAYER) if position.is_players_move else [],
    }
