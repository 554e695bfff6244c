"""What each action does."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast, overload

from games.engine.actions import Action, Play, Slap, TurnAction
from games.engine.cards import COLOR_OF, KIND_OF, matches, with_card, without_card
from games.engine.chance import Chance, shuffled
from games.engine.errors import IllegalAction, NotYourTurn, RuleError
from games.engine.legal import is_legal, legal
from games.engine.moves import Drew, Move, PenaltyDrawn, SlapOutcome, SlapResult, TimeUp
from games.engine.state import State

Hand = TypeVar("Hand")


@overload
def apply(state: State, seat: int, action: TurnAction, chance: Chance) -> tuple[State, Move]: ...
@overload
def apply(state: State, seat: int, action: Slap, chance: Chance) -> tuple[State, None]: ...
def apply(state: State, seat: int, action: Action, chance: Chance) -> tuple[State, Move | None]:
    """The next state and the move. A single slap is no move: `settle_slap` ends the round."""
    if action["type"] == "slap" and legal(state, seat) == [{"type": "slap"}]:
        return state, None
    if action["type"] == "slap" or not is_legal(state, seat, action):
        is_out_of_turn = seat != state.turn and state.phase != "over"
        raise NotYourTurn(seat) if is_out_of_turn else IllegalAction(seat, action)
    if action["type"] == "choose_color":
        chosen = state._replace(color=action["color"], phase="turn", turn=state.left_of(seat), penalised=())
        return chosen, cast(Move, {"seat": seat, **action})
    if action["type"] == "draw":
        return _draw(state, seat, chance)
    return _play(state, seat, action), cast(Move, {"seat": seat, **action})


def settle_slap(state: State, outcome: SlapOutcome, chance: Chance) -> tuple[State, SlapResult]:
    """The loser takes one card, unseen, from whoever played the SLAP."""
    giver, loser = state.turn, outcome["loser"]
    if state.phase != "slap" or loser not in state.others(giver):
        raise IllegalAction(loser, "lose a slap round")
    card = chance.choice(state.hands[giver])
    hands = list(state.hands)
    hands[giver] = without_card(hands[giver], card)
    hands[loser] = with_card(hands[loser], card)
    state = state._replace(hands=tuple(hands), phase="turn", turn=state.left_of(giver))
    if not hands[giver]:
        state = state._replace(phase="over", winner=giver)
    return state, cast(SlapResult, {"seat": giver, "type": "slap_result", **outcome, "card": card})


def call_time(state: State, chance: Chance) -> tuple[State, TimeUp]:
    """The fewest cards wins, and a lot settles a tie. A slap round must be settled first."""
    if state.phase in ("slap", "over"):
        raise RuleError("Time cannot be called in a slap round, or after the end.")
    fewest = min(map(len, state.hands))
    winner = chance.choice([seat for seat, hand in enumerate(state.hands) if len(hand) == fewest])
    return state._replace(phase="over", winner=winner), {"type": "time_up", "winner": winner}


def owes_penalty(state: State, seat: int) -> bool:
    """Whether a slap now would draw this seat a card."""
    is_outside_a_round = state.phase in ("color", "turn") and 0 <= seat < len(state.hands)
    return is_outside_a_round and state.rules.get("false_slap_draws", False) and seat not in state.penalised


def penalise(state: State, seat: int, chance: Chance) -> tuple[State, PenaltyDrawn]:
    """A false slap draws a card, and the turn stays where it is."""
    if not owes_penalty(state, seat):
        raise IllegalAction(seat, "draw for a false slap")
    state, move = _take_from_pile(state, seat, chance)
    penalty = cast(PenaltyDrawn, {**move, "type": "penalty_draw"})
    return state._replace(penalised=(*state.penalised, seat)), penalty


def pass_hands(hands: list[Hand], seat: int, action: Mapping[str, Any]) -> list[Hand]:
    """Where the hands are after a seat's action. They may be cards, or anything known about them."""
    if "target" in action:
        hands = list(hands)
        hands[seat], hands[action["target"]] = hands[action["target"]], hands[seat]
    elif "direction" in action:
        # Seat i + 1 is on the left of seat i.
        cut = -1 if action["direction"] == "left" else 1
        hands = hands[cut:] + hands[:cut]
    return hands


def moves_hands(action: Mapping[str, Any]) -> bool:
    return "target" in action or "direction" in action


def giver_to(seat: int, action: Mapping[str, Any], seats: int) -> int:
    """Whose hand a seat holds after its own action."""
    return pass_hands(list(range(seats)), seat, action)[seat]


def _play(state: State, seat: int, action: Play) -> State:
    card = action["card"]
    hands = list(state.hands)
    hands[seat] = without_card(hands[seat], card)
    wins = not hands[seat]
    hands = pass_hands(hands, seat, action)
    opens_round = KIND_OF[card] == "slap"
    return State(
        hands=tuple(hands),
        draw_pile=state.draw_pile,
        discards=(*state.discards, state.top),
        top=card,
        color=action.get("color") or COLOR_OF[card] or state.color,
        phase="over" if wins else "slap" if opens_round else "turn",
        turn=seat if opens_round else state.left_of(seat),
        winner=hands.index(()) if wins else None,
        rules=state.rules,
    )


def _draw(state: State, seat: int, chance: Chance) -> tuple[State, Drew]:
    state, move = _take_from_pile(state, seat, chance)
    if move["card"] and matches(move["card"], state.color):
        return state._replace(drawn=move["card"]), move
    return state._replace(turn=state.left_of(seat), penalised=()), move


def _take_from_pile(state: State, seat: int, chance: Chance) -> tuple[State, Drew]:
    move: Drew = {"seat": seat, "type": "draw", "card": None}
    if not state.draw_pile:
        if not state.discards:
            return state, move
        state = state._replace(draw_pile=shuffled(state.discards, chance), discards=())
        move["reshuffled"] = list(state.draw_pile)
    card = move["card"] = state.draw_pile[0]
    hands = list(state.hands)
    hands[seat] = with_card(hands[seat], card)
    return state._replace(hands=tuple(hands), draw_pile=state.draw_pile[1:]), move
