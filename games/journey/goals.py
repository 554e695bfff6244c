"""What a win must also do to earn a stop's third star. The player has seat 0."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.cards import KIND_OF, Kind
from games.engine.turn import giver_to, moves_hands

PLAYER = 0
Played = Sequence[tuple[engine.State, engine.Move]]  # Each move, with the state before it.


class Goal(NamedTuple):
    words: object
    is_met: Callable[[Played], bool]


def _plays(kind: Kind) -> Callable[[Played], bool]:
    return lambda played: any(
        move["type"] == "play" and move["seat"] == PLAYER and KIND_OF[move["card"]] == kind
        for _state, move in played
    )


def _takes_a_smaller_hand(played: Played) -> bool:
    """By the counts that the player saw, which included the card that they were about to play."""
    return any(
        len(hands[giver_to(PLAYER, move, len(hands))]) < len(hands[PLAYER])
        for state, move in played
        if moves_hands(move) and move.get("seat") == PLAYER and (hands := state.hands)
    )


def _draws(played: Played) -> int:
    return sum(
        move["type"] in ("draw", "penalty_draw") and move.get("seat") == PLAYER for _state, move in played
    )


def has_a_race(played: Played) -> bool:
    """Someone else played a SLAP, so the player raced."""
    return any(move["type"] == "slap_result" and move["seat"] != PLAYER for _state, move in played)


def _is_never_last(played: Played) -> bool:
    """A round that is settled by chance, as over days, has no times and is no race."""
    has_slapped = any(
        move["type"] == "slap_result" and move.get("times", {}).get(str(PLAYER)) is not None
        for _state, move in played
    )
    return has_slapped and not any(move.get("loser") == PLAYER for _state, move in played)


def _ends_with_a_slap(played: Played) -> bool:
    """The SLAP may be the last card itself, or give the last one away."""
    return played[-1][1]["type"] == "slap_result" or _plays("slap")(played[-1:])


PLAY_SWITCH = Goal(_("Win, and play a SWITCH COLOR"), _plays("switch"))
PLAY_SLAP = Goal(_("Win, and play a SLAP"), _plays("slap"))
PLAY_SWAP = Goal(_("Win, and play a SWAP"), _plays("swap"))
PLAY_SUPER = Goal(_("Win, and play a SUPER SWAP"), _plays("super"))
SMALLER_HAND = Goal(_("Win, and swap for a smaller hand"), _takes_a_smaller_hand)
NEVER_LAST = Goal(_("Win, and slap in time in every race"), _is_never_last)
FEW_DRAWS = Goal(_("Win, and draw two cards at most"), lambda played: _draws(played) <= 2)
WIN_BY_SLAP = Goal(_("Win with a SLAP"), _ends_with_a_slap)
WIN_BY_SWAP = Goal(_("Win with a SWAP as your last card"), lambda played: _plays("swap")(played[-1:]))
