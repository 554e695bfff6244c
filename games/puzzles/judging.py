"""Plays a player's actions against the best defence. Nothing is stored between two of them."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from games import engine
from games.engine.actions import TurnAction
from games.lib.refusals import Refusal
from games.puzzles import grading
from games.puzzles.puzzle import Idea, Puzzle
from games.puzzles.solver import PLAYER, Position, Solver, Step, action_of, take

Status = Literal["playing", "solved", "failed"]


class Verdict(NamedTuple):
    """On the last action."""

    status: Status
    before: Position
    steps: list[Step]  # Up to the player's next move. If the action fails, on to the end.

    @property
    def position(self) -> Position:
        return self.steps[-1].after if self.steps else self.before


def judge(puzzle: Puzzle, actions: Sequence[TurnAction]) -> Verdict:
    verdict, solver = Verdict("playing", Position(puzzle.state, puzzle.turns), []), _solver_for(puzzle)
    for action in actions:
        before = _still_open(verdict)
        if action not in engine.legal(before.state, PLAYER):
            raise Refusal("illegal", _("That move is not allowed here."))
        first = take(before, action)
        line = [first, *solver.line(first.after)]
        if solver.wins(first.after):
            answered = len(list(takewhile(lambda step: not step.after.is_players_move, line)))
            line = line[: answered + 1]
            verdict = Verdict("solved" if line[-1].after.is_won else "playing", before, line)
        else:
            verdict = Verdict("failed", before, line)
    return verdict


def hint(puzzle: Puzzle, actions: Sequence[TurnAction]) -> tuple[Idea | None, TurnAction]:
    position = _still_open(judge(puzzle, actions))
    best = _solver_for(puzzle).best(position)
    return grading.idea_of(position, best), action_of(best.move)


def _still_open(verdict: Verdict) -> Position:
    if verdict.status != "playing":
        raise Refusal("illegal", _("This puzzle is over."))
    return verdict.position


@cache
def _solver_for(puzzle: Puzzle) -> Solver:
    """It keeps its scores, so each puzzle is searched once."""
    return Solver()
