"""The table as forms, for a browser with JavaScript off."""

import json
import secrets
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from games import engine
from games.engine.turn import giver_to
from games.matches.sight import View
from games.web import sentences
from games.web.hints import Hint
from games.web.templatetags.art import card_name, color_name

MOVES_SHOWN = 6


def context(view: View, last_seen: int, hint: Hint | None) -> dict[str, Any]:
    names = [seat["name"] for seat in view["seats"]]
    actions = [action for action in view["legal"] if action["type"] != "slap"]
    moves = view["moves"][max(0, min(last_seen, view["version"] - MOVES_SHOWN)) :]
    you = view["you"]
    return {
        "id": secrets.token_hex(8),
        "hint": hint and f"{_label(hint['action'], view)}. {hint['reason']}",
        "choices": [
            {
                "card": card,
                "target": None if target is None else names[target],
                "buttons": [
                    {
                        "value": json.dumps(each),
                        "label": _label(each, view),
                        "color": each.get("color"),
                        "is_advised": not hint or each == hint["action"],
                    }
                    for each in group
                ],
            }
            for (card, target), group in groupby(actions, lambda each: (each.get("card"), each.get("target")))
        ],
        "moves": [
            (sentences.sentence(move, names), sentences.slap_times(move, names)) for move in reversed(moves)
        ],
        "is_covered": you is not None and view["seats"][you]["covered"],
        # Never while the player is choosing on their own turn.
        "refresh_seconds": None if actions and you == view["turn"] else 2 if view["pace"] == "live" else 60,
    }


def _label(action: engine.Action, view: View) -> str:
    if action["type"] == "choose_color":
        return color_name(action["color"])
    if action["type"] != "play":
        return _("Draw a card")
    if "target" in action:
        values = {"name": view["seats"][action["target"]]["name"], "color": color_name(action["color"])}
        return _("Swap with %(name)s, then %(color)s") % values
    if "direction" in action:
        is_left = action["direction"] == "left"
        giver = view["seats"][giver_to(view["you"] or 0, action, len(view["seats"]))]
        return (_("Left") if is_left else _("Right")) + ": " + _("From %(name)s") % {"name": giver["name"]}
    if "color" in action:
        return color_name(action["color"])
    return _("Play %(card)s") % {"card": card_name(action["card"])}
