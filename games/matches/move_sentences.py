"""Moves in plain sentences, for pages that work without scripts. Show them through `with_names`."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games import engine
from games.lib.bidi import isolate
from games.matches.card_names import card_name, color_name


def sentence(move: engine.SeenMove, names: Sequence[str]) -> str:
    if move["type"] == "time_up":
        return _("Time is up! %(name)s has the fewest cards.") % {"name": isolate(names[move["winner"]])}
    card = move.get("card")
    values = {
        "name": isolate(names[move["seat"]]),
        "other": isolate(names[move.get("target", move.get("loser", 0))]),
        "card": card_name(card) if card else "",
        "color": color_name(move["color"]) if "color" in move else "",
    }
    if move.get("card", "hidden") is None:
        return _("There was no card left for %(name)s to draw.") % values
    if move["type"] == "penalty_draw":
        return _("%(name)s slapped too soon, and draws a card.") % values
    if move["type"] == "draw":
        return (_("%(name)s drew %(card)s.") if card else _("%(name)s drew a card.")) % values
    if move["type"] == "slap_result":
        return _slap_result(move) % values
    if "target" in move:
        return _("%(name)s swapped hands with %(other)s. Now it's %(color)s.") % values
    if "direction" in move:
        if move["direction"] == "left":
            return _("%(name)s played SUPER SWAP! All hands moved left.") % values
        return _("%(name)s played SUPER SWAP! All hands moved right.") % values
    return (_("%(name)s picked %(color)s.") if "color" in move else _("%(name)s played %(card)s.")) % values


def slap_times(move: engine.SeenMove, names: Sequence[str]) -> str:
    def time(ms: int | None) -> str:
        return _("no slap") if ms is None else seconds(max(0, ms))

    return ", ".join(f"{isolate(names[int(seat)])}: {time(ms)}" for seat, ms in move.get("times", {}).items())


def _slap_result(move: engine.SeenMove) -> str:
    reason = move.get("reason")
    if reason == "missed":
        return _("%(other)s did not slap, and takes a card.")
    if reason == "tie":
        return _("A tie! By bad luck, %(other)s takes the card.")
    if move.get("loser") in move.get("false_starts", []):
        return _("%(other)s slapped too early, and takes a card.")
    # The only racer who was timed is the slowest of one: luck spared the others.
    if reason == "untimed" or (reason == "slowest" and len(move.get("times", {})) == 1):
        return _("Bad luck! %(other)s takes the card.")
    return (
        _("%(other)s was slowest, and takes a card.")
        if reason == "slowest"
        else _("SLAP! %(other)s takes a card.")
    )


def seconds(ms: int) -> str:
    """Half a hundredth rounds up, as in the table's script."""
    return _("%(time)s s") % {"time": number_format((ms + 5) // 10 / 100, 2)}
