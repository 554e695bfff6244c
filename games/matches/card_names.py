"""What cards and colours are called."""

from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.cards import COLOR_OF, KIND_OF

COLOR_NAMES = {"red": _("Red"), "green": _("Green"), "blue": _("Blue"), "purple": _("Purple")}
_CARD_NAMES = {
    "plain": "%(color)s",
    "slap": _("%(color)s SLAP"),
    "switch": _("%(color)s SWITCH COLOR"),
    "super": _("%(color)s SUPER SWAP"),
    "swap": _("SWAP"),
}


def card_name(code: engine.Card) -> str:
    return str(_CARD_NAMES[KIND_OF[code]]) % {"color": COLOR_NAMES.get(COLOR_OF[code] or "")}


def color_name(color: engine.Color) -> str:
    return str(COLOR_NAMES[color])
