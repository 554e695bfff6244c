"""What the cast's habits are called, and what they say at the table. `bots.characters` plays them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _


class Lines(NamedTuple):
    habit: object
    hello: object
    swapped: object  # On moving hands.
    was_last: object  # In a slap round.


CAST_LINES = {
    "sloth": Lines(
        _("Slow to slap, and too sleepy to count the cards."),
        _("Is it morning?"),
        _("I'll have those…"),
        _("Oh. Was that a SLAP?"),
    ),
    "squirrel": Lines(
        _("Keeps her SWAPs for as long as she can."),
        _("I save the best!"),
        _("Oh no, my SWAP!"),
        _("One for my store!"),
    ),
    "wolf": Lines(_("Always goes for the smallest hand."), _("Who's in front?"), _("Got you!"), _("Grr!")),
    "bee": Lines(
        _("Slaps fast, and plays every SLAP at once."), _("Ready, steady…"), _("Whee!"), _("Too slow? Me?")
    ),
    "octopus": Lines(
        _("Changes the colour whenever he can."),
        _("I love colours!"),
        _("Round we go!"),
        _("Eight arms, and still last!"),
    ),
    "dragon": Lines(
        _("Remembers the cards, and plans ahead."),
        _("Show me your best!"),
        _("As I planned."),
        _("Well slapped!"),
    ),
}
