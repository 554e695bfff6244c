"""One thing to try next time, drawn from a lost match. It uses only what the player could see."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import engine
from games.engine.cards import COLOR_OF, KIND_OF
from games.engine.turn import giver_to, moves_hands
from games.journey.goals import PLAYER, Played


class Tip(NamedTuple):
    words: str
    move: int  # Where the replay shows it.


def tip(played: Played) -> Tip:
    """The latest slip, since that mattered most. Without one, the match was lost by luck."""
    for number, (state, move) in reversed(list(enumerate(played))):
        for words in _slips(state, move):
            return Tip(words, number + 1)
    number, fewest = min(
        enumerate(len(state.hands[PLAYER]) for state, _move in played), key=lambda each: each[1]
    )
    words = ngettext(
        "You got down to %(count)d card. The rest was luck: try again!",
        "You got down to %(count)d cards. The rest was luck: try again!",
        fewest,
    )
    return Tip(words % {"count": fewest}, number)


def _slips(state: engine.State, move: engine.Move) -> Iterator[str]:
    if move["type"] == "slap_result" and move["loser"] == PLAYER:
        if PLAYER in move.get("false_starts", ()):
            yield _("You slapped too early. Wait until you see the SLAP card.")
        elif move.get("reason") in ("slowest", "missed"):
            yield _("A slow slap cost you a card. You can tap anywhere on the table.")
    elif move["type"] == "penalty_draw" and move["seat"] == PLAYER:
        yield _("You slapped too early. Wait until you see the SLAP card.")
    elif move["type"] in ("play", "draw") and move.get("seat") == PLAYER:
        yield from _better_choices(state, move)


def _better_choices(state: engine.State, move: engine.Move) -> Iterator[str]:
    hand, legal = state.hands[PLAYER], engine.legal(state, PLAYER)
    kinds = {KIND_OF[action["card"]] for action in legal if action["type"] == "play"}
    kind = KIND_OF[move["card"]] if move["type"] == "play" else None
    on_offer = [_size_taken(state, action) for action in legal if moves_hands(action)]
    if len(hand) == 2 and "slap" in kinds and kind != "slap":
        yield _("You had two cards, and one was a SLAP. Playing it would have won!")
    if len(hand) == 1 and moves_hands(move):
        yield _("Your last card swapped hands, and gave the win away. Play your SWAPs sooner.")
    if moves_hands(move) and _size_taken(state, move) > min(on_offer):
        yield _("You could have taken a smaller hand. Look at the numbers before you swap.")
    if moves_hands(move) and _size_taken(state, move) > len(hand) and kinds - {"swap", "super"}:
        yield _("You swapped for a bigger hand. When you are ahead, play another card.")
    if not moves_hands(move) and on_offer and min(on_offer) <= 2 < len(hand) - 1:
        yield _("Someone had very few cards, and you could have swapped with them.")
    held = [COLOR_OF[card] for card in hand]
    if (
        kind == "switch"
        and "color" in move
        and move.get("color") not in held
        and set(held) - {state.color, None}
    ):
        yield _("You picked a colour that you did not have. Pick one that you can play.")


def _size_taken(state: engine.State, action: engine.Action | engine.Move) -> int:
    return len(state.hands[giver_to(PLAYER, action, len(state.hands))])
