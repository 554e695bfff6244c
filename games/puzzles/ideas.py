"""What each idea is called, and the first step of a hint for it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.puzzles.puzzle import Idea


class Words(NamedTuple):
    title: object
    hint: object


IDEAS: dict[Idea, Words] = {
    "slap": Words(_("Two for one"), _("Which card gets rid of two?")),
    "save_slap": Words(_("Save the SLAP"), _("A SLAP is strongest at the very end.")),
    "save_swap": Words(_("Do not swap yet"), _("Do you have to swap just now?")),
    "block": Words(_("Block them"), _("Which colour can they not play?")),
    "own_color": Words(_("Plan the colour"), _("Which colour will you need later?")),
    "steal": Words(_("Take their hand"), _("Is their hand better than yours?")),
    "bad_hand": Words(_("More can be better"), _("A bigger hand can be better.")),
    "forced_swap": Words(_("Make them swap"), _("Can you make them play a SWAP?")),
    "super": Words(_("Move every hand"), _("What if every hand moved?")),
    "draw": Words(_("See what is coming"), _("Look at the next card to be drawn.")),
}
ANY_HINT = _("Which card do you want to have left?")
