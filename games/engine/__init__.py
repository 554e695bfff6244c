"""The rules of SWAP!, in plain Python. Chance is passed in, and there is no clock."""

from games.engine.actions import Action, ChooseColor, Draw, Play, Slap
from games.engine.cards import COLORS, DECK, Card, Color
from games.engine.chance import Chance
from games.engine.deal import MAX_SEATS, MIN_SEATS, Deal, begin, shuffle_and_deal
from games.engine.errors import BadRecord, IllegalAction, NotYourTurn, RuleError
from games.engine.house_rules import Rules
from games.engine.legal import legal
from games.engine.moves import Move
from games.engine.replay import positions, replay
from games.engine.state import State
from games.engine.turn import apply, call_time, owes_penalty, penalise, settle_slap
from games.engine.view import SeatView, SeenMove, in_the_open, seen_by, view

__all__ = [
    "COLORS",
    "DECK",
    "MAX_SEATS",
    "MIN_SEATS",
    "Action",
    "BadRecord",
    "Card",
    "Chance",
    "ChooseColor",
    "Color",
    "Deal",
    "Draw",
    "IllegalAction",
    "Move",
    "NotYourTurn",
    "Play",
    "RuleError",
    "Rules",
    "SeatView",
    "SeenMove",
    "Slap",
    "State",
    "apply",
    "begin",
    "call_time",
    "in_the_open",
    "legal",
    "owes_penalty",
    "penalise",
    "positions",
    "replay",
    "seen_by",
    "settle_slap",
    "shuffle_and_deal",
    "view",
]
