"""What cards and colours are called."""

from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.cards import COLOR_OF, KIND_OF

COLOR_NAMES = {"red": _("Red"), "green": _("Green"), "blue": _("Blue"), "purple": _("Purple")}


KIND_NAMES = {"slap": _("SLAP"), "switch": _("SWITCH COLOR"), "super": _("SUPER SWAP"), "swap": _("SWAP")}


def card_name(code: engine.Card) -> str:
    words = (COLOR_NAMES.get(COLOR_OF[code] or ""), KIND_NAMES.get(KIND_OF[code]))
    return " ".join(str(word) for word in words if word)


def color_name(color: engine.Color) -> str:
    return str(COLOR_NAMES[color])
