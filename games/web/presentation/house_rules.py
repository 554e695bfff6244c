"""The house rules, in words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine

WORDS = {
    "may_draw": _("You may draw instead of playing"),
    "last_card_acts": _("A last SWAP or SUPER SWAP still swaps, and the empty hand wins"),
    "swap_any_time": _("SWAP out of turn, in live play"),
    "false_slap_draws": _("A slap at the wrong time draws a card"),
}


def in_words(rules: engine.Rules) -> list[str]:
    size = [gettext("Cards to start with") + f": {rules['hand_size']}"] if "hand_size" in rules else []
    return size + [str(words) for name, words in WORDS.items() if rules.get(name)]
