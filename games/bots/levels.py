"""How each level of bot plays and slaps."""

import math
from collections.abc import Mapping
from typing import Literal, cast, get_args

from games import engine
from games.bots import easy, hard, medium
from games.bots.memory import Memory
from games.engine import Chance, SeatView
from games.engine.actions import TurnAction

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
COVER_LEVEL: Level = "medium"

_USUAL_REACTION_MS: dict[Level, int] = {"easy": 900, "medium": 550, "hard": 380}


def choose(level: Level, view: SeatView, chance: Chance, memory: Memory | None = None) -> TurnAction:
    """One of the view's legal actions. Without its memory, a hard bot plays as a medium one."""
    if level == "easy" or (not view["draw_pile"] and len(view["hand"]) > 1):
        # Drawing by choice from an empty pile is a pass, and bots that all pass would never finish.
        # With one card left it may still be the only way not to hand over the win.
        view = {**view, "legal": [each for each in view["legal"] if each["type"] != "draw"] or view["legal"]}
    if level == "hard" and memory and len(view["legal"]) > 1:
        return cast(TurnAction, hard.choose(view, memory, chance))
    return cast(TurnAction, (easy if level == "easy" else medium).choose(view, chance))


def out_of_turn_seats(state: engine.State, bots: Mapping[int, Level]) -> list[int]:
    """The seats of the bots that want to play a SWAP out of turn, in the order of play."""
    if not state.rules.get("swap_any_time") or state.phase != "turn":
        return []
    keen = [
        seat
        for seat, level in bots.items()
        if level != "easy" and seat != state.turn and medium.would_play_out_of_turn(engine.view(state, seat))
    ]
    return sorted(keen, key=lambda seat: (seat - state.turn) % len(state.hands))


def reaction_ms(level: Level, chance: Chance) -> int:
    return reaction_around(_USUAL_REACTION_MS[level], chance)


def reaction_around(usual_ms: int, chance: Chance) -> int:
    """Like people's: bunched round the usual time, with a longer tail on the slow side."""
    bell = sum(chance.choice(range(-100, 101)) for _ in range(3)) / 100
    return round(usual_ms * math.pow(1.25, bell))
