"""What each seat may do now."""

from games.engine.actions import Action, Play
from games.engine.cards import COLORS, FITTING, KIND_OF, Card
from games.engine.state import State


def legal(state: State, seat: int) -> list[Action]:
    if state.phase == "slap":
        return [{"type": "slap"}] if seat in state.others(state.turn) else []
    if state.phase == "color" and seat == state.turn:
        return [{"type": "choose_color", "color": color} for color in COLORS]
    cards = _playable(state, seat)
    actions: list[Action] = [play for card in cards for play in _ways_to_play(state, seat, card)]
    is_on = state.phase == "turn" and seat == state.turn
    if is_on and (not cards or (state.rules.get("may_draw") and not state.drawn)):
        actions.append({"type": "draw"})
    return actions


def is_legal(state: State, seat: int, action: Action) -> bool:
    """The same as `action in legal(state, seat)`, without listing the other cards' choices."""
    if action["type"] != "play":
        return action in legal(state, seat)
    card = action.get("card")
    return card in _playable(state, seat) and action in _ways_to_play(state, seat, card)


def _playable(state: State, seat: int) -> list[Card]:
    if state.phase != "turn":
        return []
    if seat != state.turn:
        may_cut_in = state.rules.get("swap_any_time") and seat in state.others(state.turn)
        return ["swap"] if may_cut_in and "swap" in state.hands[seat] else []
    if state.drawn:
        return [state.drawn]
    hand = state.hands[seat]
    return [card for card in FITTING[state.color] if card in hand]


def _ways_to_play(state: State, seat: int, card: Card) -> list[Play]:
    kind = KIND_OF[card]
    if len(state.hands[seat]) == 1 and (kind == "switch" or not state.rules.get("last_card_acts")):
        kind = "plain"
    if kind == "switch":
        return [{"type": "play", "card": card, "color": color} for color in COLORS if color != state.color]
    if kind == "super":
        return [{"type": "play", "card": card, "direction": way} for way in ("left", "right")]
    if kind == "swap":
        return [
            {"type": "play", "card": card, "target": target, "color": color}
            for target in state.others(seat)
            for color in COLORS
        ]
    return [{"type": "play", "card": card}]
