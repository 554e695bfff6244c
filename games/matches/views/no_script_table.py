"""The table as forms, for a browser with JavaScript off."""

import json
import secrets
from itertools import groupby
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.engine.turn import giver_to
from games.lib.bidi import isolate_if_needed
from games.matches import move_sentences
from games.matches.card_names import card_name, color_name
from games.matches.domain.player_view import View
from games.matches.hints import Hint

MOVES_SHOWN = 6


def context(view: View, last_seen: int, hint: Hint | None, *, is_leaving: bool) -> dict[str, Any]:
    names = [seat["name"] for seat in view["seats"]]
    actions = [action for action in view["legal"] if action["type"] != "slap"]
    moves = view["moves"][max(0, min(last_seen, view["version"] - MOVES_SHOWN)) :]
    you = view["you"]
    is_choosing = is_leaving or (bool(actions) and you == view["turn"])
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
            (move_sentences.sentence(move, names), move_sentences.slap_times(move, names))
            for move in reversed(moves)
        ],
        "is_covered": you is not None and view["seats"][you]["covered"],
        "cover": _cover_button(view),
        "coverable_at": view["coverable_at"] if you not in (None, view["turn"]) else None,
        "is_leaving": is_leaving,
        "is_choosing": is_choosing,
        "refresh_seconds": None if is_leaving else _refresh_seconds(view, is_choosing),
    }


def _refresh_seconds(view: View, is_choosing: bool) -> int | None:
    """Never while the player is choosing, until their time is up."""
    if view["pace"] == "async":
        return None if is_choosing else 60
    if is_choosing:
        return None if view["deadline_in_ms"] is None else view["deadline_in_ms"] // 1000 + 2
    return 2


def _cover_button(view: View) -> str | None:
    """Its words, if this player may have a bot play for the one whose turn it is."""
    you, turn = view["you"], view["turn"]
    if you is None or turn is None or you == turn or view["phase"] == "slap" or view["paused"]:
        return None
    if view["coverable_at"] and view["coverable_at"] <= timezone.now():
        return _("Let a bot play this turn") if view["turn_seconds"] else _("Let a bot play")
    seat = view["seats"][turn]
    is_down = not seat["bot"] and not seat["covered"] and turn not in view["present"]
    return _("Let a bot play") if is_down and view["pace"] == "live" and you == view["host"] else None


def _label(action: engine.Action, view: View) -> str:
    if action["type"] == "choose_color":
        return color_name(action["color"])
    if action["type"] != "play":
        return _("Draw a card")
    if "target" in action:
        values = {
            "name": isolate_if_needed(view["seats"][action["target"]]["name"]),
            "color": color_name(action["color"]),
        }
        return _("Swap with %(name)s, then %(color)s") % values
    if "direction" in action:
        is_left = action["direction"] == "left"
        giver = view["seats"][giver_to(view["you"] or 0, action, len(view["seats"]))]
        return (
            (_("Left") if is_left else _("Right"))
            + ": "
            + _("From %(name)s") % {"name": isolate_if_needed(giver["name"])}
        )
    if "color" in action:
        return color_name(action["color"])
    return _("Play %(card)s") % {"card": card_name(action["card"])}
