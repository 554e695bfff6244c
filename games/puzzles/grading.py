"""Whether a position is worth solving, what it teaches, and how hard it is."""

import math
from collections.abc import Iterator

from games import engine
from games.bots import medium
from games.engine.cards import FITTING, KIND_OF
from games.engine.turn import giver_to, moves_hands
from games.puzzles.puzzle import Idea
from games.puzzles.solver import PLAYER, Position, Solver, Step, action_of, steps


def winning_share(position: Position, solver: Solver) -> float:
    """Of the player's legal actions, those that keep the win."""
    wins = [solver.wins(step.after) for step in steps(position)]
    return sum(wins) / len(wins)


def is_surprising(position: Position, solver: Solver) -> bool:
    """No move that the medium bot would think of wins."""
    obvious = medium.best_actions(engine.view(position.state, PLAYER))
    return not any(solver.wins(step.after) for step in steps(position) if action_of(step.move) in obvious)


def difficulty(position: Position, solver: Solver) -> float:
    """It grows with the moves to foresee, the cards to watch, and the odds against guessing."""
    line = list(solver.line(position))
    choices = [each for each in (position, *(step.after for step in line)) if each.is_players_move]
    guessing = -sum(math.log2(winning_share(each, solver)) for each in choices)
    return 3 * position.turns_left + len(line) + sum(map(len, position.state.hands)) / 2 + guessing


def ideas(position: Position, solver: Solver) -> tuple[Idea, ...]:
    return tuple(dict.fromkeys(_ideas_along_the_line(position, solver)))


def idea_of(position: Position, step: Step) -> Idea | None:
    """Why the player's winning move works, if there is anything to say."""
    state, move = position.state, step.move
    if move["type"] != "play":
        return "draw"
    kind, kept = KIND_OF[move["card"]], step.after.state.hands[PLAYER]
    if not kept:
        return None
    if _must_swap(step.after.state):
        return "forced_swap"
    if kind == "swap":
        taken = state.hands[giver_to(PLAYER, move, len(state.hands))]
        return "steal" if len(taken) < len(state.hands[PLAYER]) else "bad_hand"
    if kind == "switch":
        following = step.after.state.hands[state.left_of(PLAYER)]
        return "block" if set(following).isdisjoint(FITTING[move["color"]]) else "own_color"
    if kind == "plain":
        saved = {KIND_OF[card] for card in kept if card in FITTING[state.color]}
        return "save_slap" if "slap" in saved else "save_swap" if saved & {"swap", "super"} else None
    return "slap" if kind == "slap" else "super"


def _must_swap(state: engine.State) -> bool:
    """The seat whose turn it is has nothing to play but a card that moves hands."""
    return state.phase == "turn" and all(map(moves_hands, engine.legal(state, state.turn)))


def _ideas_along_the_line(position: Position, solver: Solver) -> Iterator[Idea]:
    for step in solver.line(position):
        if position.is_players_move and (idea := idea_of(position, step)):
            yield idea
        position = step.after
