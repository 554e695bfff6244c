"""The guided first game: a fixed deal and a script, played through the real engine."""

from collections import Counter
from typing import Any, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.accounts.models import Player
from games.matches.domain import player_view
from games.matches.domain.table import SlapRound
from games.matches.staged_table import staged

YOU, FOX, OWL = range(3)
_HANDS = [
    "red red-switch green-super purple purple",
    "red blue blue green purple-slap",
    "red blue-slap blue-switch red swap red blue purple",
]
_TOP, _DRAWN = "red", ["purple", "red"]


def _script() -> list[tuple[dict[str, Any], str]]:
    """Each move, and what the player is told just before it."""

    def play(seat: int, card: str, **choices: object) -> dict[str, Any]:
        return {"seat": seat, "type": "play", "card": card, **choices}

    def slapped(giver: int, times: dict[str, int]) -> dict[str, Any]:
        return {
            "seat": giver,
            "type": "slap_result",
            "times": times,
            "loser": FOX,
            "reason": "slowest",
            "card": "red",
        }

    return [
        (play(YOU, "red"), _("Match the colour. Tap the red card!")),
        (play(FOX, "red"), ""),
        (play(OWL, "red"), ""),
        (play(YOU, "red-switch", color="blue"), _("This one switches the colour. Try blue!")),
        (play(FOX, "blue"), ""),
        (play(OWL, "blue-slap"), _("Get ready to slap…")),
        (slapped(OWL, {}), _("A SLAP! Quick, tap the table!")),
        ({"seat": YOU, "type": "draw", "card": "purple"}, _("No blue card? Tap the pile to draw.")),
        (play(FOX, "blue"), ""),
        (play(OWL, "blue-switch", color="green"), ""),
        (play(YOU, "green-super", direction="left"), _("SUPER SWAP moves everyone's hand!")),
        ({"seat": FOX, "type": "draw", "card": "red"}, _("Look, new cards!")),
        (play(OWL, "green"), ""),
        (play(YOU, "swap", target=OWL, color="purple"), _("SWAP with the player who has the fewest cards!")),
        (play(FOX, "purple"), ""),
        (play(OWL, "purple"), ""),
        (play(YOU, "purple-slap"), _("Play SLAP to give your last card away!")),
        (slapped(YOU, {"1": 910, "2": 640}), ""),
    ]


def steps(player: Player | None) -> list[dict[str, Any]]:
    """Every position in turn: the view, the move that led to it, and what the player is to do next."""
    deal, script, now = _deal(), _script(), timezone.now()
    moves = tuple(cast(engine.Move, move) for move, words in script)
    table = staged(player, len(_HANDS)).replace(deal=deal)
    result = []
    for version, (move, words) in enumerate([*script, ({}, "")]):
        game = engine.replay(deal, moves[:version])
        racing = SlapRound(now, now, frozenset(game.others(game.turn)), frozenset(), {})
        position = table.replace(
            game=game,
            moves=moves[:version],
            status="finished" if game.phase == "over" else "playing",
            slap_round=racing if game.phase == "slap" else None,
        )
        view = player_view.view(position, 0, [0])
        wanted = [
            action for action in view["legal"] if action["type"] == "slap" or action.items() <= move.items()
        ]
        seen = player_view.moves_since(position, 0, version - 1)[:version]
        result.append({"view": view, "moves": seen, "words": words, "guide": next(iter(wanted), None)})
    return result


def _deal() -> engine.Deal:
    hands = [hand.split() for hand in _HANDS]
    rest: Counter[str] = Counter(engine.DECK)
    rest.subtract([_TOP, *_DRAWN, *(card for hand in hands for card in hand)])
    return cast(
        engine.Deal, {"dealer": OWL, "hands": hands, "top": _TOP, "draw_pile": [*_DRAWN, *rest.elements()]}
    )
