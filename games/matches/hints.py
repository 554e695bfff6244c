"""The hard bot's choice for a player's own seat, with a reason that a child can read."""

import random

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from games import engine
from games.engine.actions import Play, TurnAction
from games.engine.cards import KIND_OF
from games.engine.turn import giver_to, moves_hands
from games.lib import armenian
from games.lib.bidi import isolate_if_needed
from games.lib.refusals import Refusal
from games.matches.card_names import card_name, color_name
from games.matches.domain import bot_moves, play
from games.matches.domain.table import Table
from games.matches.runtime import bot_thread


class Hint(TypedDict):
    version: int
    action: TurnAction
    reason: str


def are_offered(table: Table, player: int) -> bool:
    is_against_bots = sum(not seat.bot for seat in table.seats) == 1
    allowed = {"always": True, "never": False, "against_bots": is_against_bots}
    return table.seat_of(player) is not None and allowed[table.policy.hints]


async def hint(table: Table, player: int) -> Hint:
    number = play.seated(table, player)
    play.require_playing(table)
    if not are_offered(table, player):
        raise Refusal("illegal", _("There are no hints at this table."))
    if table.state.turn != number or table.slap_round:
        raise Refusal("not_your_turn", _("It is not your turn yet."))
    # Seeded, so that asking again gives the same answer.
    action = await bot_thread.think(bot_moves.choose, table, number, "hard", random.Random(table.version))
    view = engine.view(table.state, number)
    reason = armenian.join_articles(_reason(action, view, table, number))
    return {"version": table.version, "action": action, "reason": reason}


def _reason(action: TurnAction, view: engine.SeatView, table: Table, number: int) -> str:
    if action["type"] == "draw":
        return _("Nothing fits. Draw a card!") if len(view["legal"]) == 1 else _("Draw, and keep your cards.")
    if action["type"] == "choose_color":
        return _("%(color)s is a good start for your cards.") % {"color": color_name(action["color"])}
    if moves_hands(action):
        return _why_move_hands(action, view, table, number)
    if len(view["hand"]) == 1:
        return _("Your last card. Play it and win!")
    if KIND_OF[action["card"]] == "slap":
        return _("A SLAP gets rid of two cards.")
    if "color" in action:
        values = {
            "color": color_name(action["color"]),
            "name": isolate_if_needed(table.seats[table.state.left_of(number)].shown_name),
        }
        if any(card.startswith(action["color"]) for card in view["hand"]):
            return _("Pick %(color)s: you have that colour.") % values
        return _("Pick %(color)s, to slow %(name)s down.") % values
    if len(view["legal"]) == 1:
        return _("Only this card fits.")
    return _("Play %(card)s, and keep the others for later.") % {"card": card_name(action["card"])}


def _why_move_hands(action: Play, view: engine.SeatView, table: Table, number: int) -> str:
    giver = giver_to(number, action, len(table.seats))
    values = {"name": isolate_if_needed(table.seats[giver].shown_name)}
    if view["hand_sizes"][giver] < len(view["hand"]) - 1:
        return _("Take %(name)s's cards: there are fewer.") % values
    if {each.get("card") for each in view["legal"]} == {action["card"]}:
        return _("Only this card fits. Take %(name)s's cards.") % values
    return _("Take %(name)s's cards: they may be easier to play.") % values
