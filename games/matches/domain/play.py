"""Judges one action, and turns it into a move."""

import hashlib
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from games import bots, engine
from games.engine.actions import TurnAction
from games.lib.refusals import Refusal
from games.matches.domain import arrivals, bot_moves, seating, slap_round
from games.matches.domain.table import PHRASES_KEPT_FOR, Moment, Table

TIME_TO_CHOOSE = timedelta(seconds=15)


class Submission(NamedTuple):
    id: str
    version: int
    action: engine.Action
    arrived_at: datetime


def receipt(number: int, submission: Submission) -> tuple[int, int]:
    return number, digest(submission.id)


@lru_cache(256)  # It is asked for three times on the way to a commit.
def digest(action_id: str) -> int:
    """Stored in place of the id: it is a fraction of the size, and any text at all makes a valid one."""
    hashed = hashlib.blake2b(action_id.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(hashed, signed=True)


def is_repeat(table: Table, player: int, submission: Submission) -> bool:
    number = table.seat_of(player, even_if_left=True)
    return number is not None and receipt(number, submission) in table.receipts


def act(table: Table, player: int, submission: Submission, moment: Moment) -> Table:
    if is_repeat(table, player, submission):
        return table
    number, action = seated(table, player), submission.action
    if submission.version != table.version:
        raise Refusal("stale", _why_stale(table, number, submission))
    if action["type"] == "slap":
        if table.slap_round is None:
            raise Refusal("false_slap", _("Not yet! Slap only when you see a SLAP card."))
        table = slap_round.slap(table, number, action["ms"], submission.arrived_at)
    else:
        table = _take_turn(table, number, action, moment).replace(choosing_until=None)
    return table.replace(receipts=table.receipts | {receipt(number, submission)})


def set_choosing(table: Table, moment: Moment, *, player: int, is_open: bool) -> Table:
    """Opening the choices again and again holds the bots only so long after the last move."""
    number, until = seated(table, player), None
    if is_open and table.status == "playing" and engine.legal(table.state, number):
        until = min(moment.now + TIME_TO_CHOOSE, table.waiting_since + 2 * TIME_TO_CHOOSE)
    return table if until == table.choosing_until else table.replace(choosing_until=until)


def seated(table: Table, player: int) -> int:
    number = table.seat_of(player)
    if number is None:
        raise Refusal("forbidden", _("You have no seat at this table."))
    return number


def require_playing(table: Table) -> None:
    if table.status == "waiting":
        raise Refusal("illegal", _("The cards have not been dealt yet."))
    if table.has_ended:
        raise Refusal("illegal", _("This match is over."))


def make_bot_move(table: Table, moment: Moment, *, number: int | None = None) -> Table:
    """One move by a bot or a cover: the one whose turn it is, unless a seat is named."""
    number = table.state.turn if number is None else number
    seat = table.seats[number]
    level = seat.bot or bots.COVER_LEVEL
    action = bot_moves.choose(
        table, number, "medium" if moment.is_busy and level == "hard" else level, moment.chance
    )
    state, move = engine.apply(table.state, number, action, moment.chance)
    if seat.person is not None:
        move = cast(engine.Move, {**move, "cover": True, "present": seat.person in moment.present})
    return _after(table, state, move, moment)


def penalise(table: Table, moment: Moment, *, player: int, submission: Submission) -> Table:
    """Under `false_slap_draws`. The turn's clock runs on."""
    number = table.seat_of(player)
    is_open = table.status == "playing" and not table.is_stopped and submission.version == table.version
    if number is None or not is_open or not engine.owes_penalty(table.state, number):
        return table
    state, move = engine.penalise(table.state, number, moment.chance)
    return table.replace(game=state, moves=(*table.moves, move))


def only_action(table: Table) -> TurnAction | None:
    """What the seat whose turn it is must do, if it has no alternative."""
    first, *others = engine.legal(table.state, table.state.turn)
    return None if others or first["type"] == "slap" else first


def make_forced_move(table: Table, moment: Moment) -> Table:
    if not (action := only_action(table)):
        return table
    state, move = engine.apply(table.state, table.state.turn, action, moment.chance)
    return _after(table, state, cast(engine.Move, {**move, "forced": True}), moment)


def close_round(table: Table, moment: Moment) -> Table:
    if table.slap_round is None:
        return table
    outcome = slap_round.outcome(table, table.slap_round, moment)
    state, move = engine.settle_slap(table.state, outcome, moment.chance)
    return _after(table.replace(slap_round=None, round_closed_at=moment.now), state, move, moment)


def call_time(table: Table, moment: Moment) -> Table:
    """An open slap round is settled first, with nobody blamed for not having slapped yet."""
    if table.status == "waiting" or table.begins_at or arrivals.has_nobody_come(table):
        return seating.abandon(table, moment)  # Nobody has earned a win.
    table = close_round(slap_round.excuse(table, *range(len(table.seats))), moment)
    return table if table.has_ended else _after(table, *engine.call_time(table.state, moment.chance), moment)


def _take_turn(table: Table, number: int, action: TurnAction, moment: Moment) -> Table:
    require_playing(table)
    if not table.is_live and number != table.state.turn:
        raise Refusal("not_your_turn", _("It is not your turn yet."))
    if table.paused_at and engine.legal(table.state, number):
        raise Refusal("illegal", _("The match is paused."))
    if table.begins_at:
        raise Refusal("illegal", _("Waiting for everyone…"))
    try:
        state, move = engine.apply(table.state, number, action, moment.chance)
    except engine.NotYourTurn:
        raise Refusal("not_your_turn", _("It is not your turn yet.")) from None
    except engine.IllegalAction:
        raise Refusal("illegal", _why_not(table.state, number, action)) from None
    return _after(table, state, move, moment)


def _why_stale(table: Table, number: int, submission: Submission) -> str:
    missed = table.moves[submission.version :]
    if submission.action.get("card") == "swap" and any(
        "target" in move and move.get("seat") != number for move in missed
    ):
        return _("Another SWAP came first, so yours was not played.")
    return _("The game has moved on. Have another look.")


def _why_not(state: engine.State, number: int, action: TurnAction) -> str:
    if state.phase == "slap":
        return _("Wait for the slaps first.")
    if state.phase == "color":
        return _("Choose a colour first.")
    if action["type"] == "choose_color":
        return _("The colour has been chosen already.")
    if state.drawn and action.get("card") != state.drawn:
        return _("You must play the card that you drew.")
    if action["type"] == "draw":
        return _("You have a card that fits, so you must play.")
    if action["card"] not in state.hands[number]:
        return _("That card is not in your hand.")
    if any(allowed.get("card") == action["card"] for allowed in engine.legal(state, number)):
        return _("That card does not go with those choices.")
    return _("That card is the wrong colour.")


def _after(table: Table, state: engine.State, move: engine.Move, moment: Moment) -> Table:
    table = table.replace(game=state, moves=(*table.moves, move), waiting_since=moment.now)
    if table.said and moment.now - table.said[-1].at > PHRASES_KEPT_FOR:
        table = table.replace(said=())
    if state.phase == "over":
        return table.replace(status="finished", ended_at=moment.now, paused_at=None, begins_at=None)
    return slap_round.open_round(table, moment) if state.phase == "slap" else table
