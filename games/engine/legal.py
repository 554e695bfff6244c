"""What each seat may do now."""

from games.engine.actions import Action, Play
from games.engine.cards import COLORS, KIND_OF, Card, matches
from games.engine.state import State


def legal(state: State, seat: int) -> list[Action]:
    if state.phase == "slap":
        return [{"type": "slap"}] if seat in state.others(state.turn) else []
    if state.phase == "over" or seat != state.turn:
        return []
    if state.phase == "color":
        return [{"type": "choose_color", "color": color} for color in COLORS]
    plays: list[Action] = [
        play
        for card in dict.fromkeys(state.hands[seat])
        if matches(card, state.color)
        for play in _ways_to_play(state, seat, card)
    ]
    # Whoever can play must play.
    return plays or [{"type": "draw"}]


def _ways_to_play(state: State, seat: int, card: Card) -> list[Play]:
    is_last = len(state.hands[seat]) == 1
    kind = "plain" if is_last else KIND_OF[card]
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
