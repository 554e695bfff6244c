"""All that players can say to each other. Only the id travels, so each reader sees their own language."""

import math
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.lib.refusals import Refusal
from games.matches.domain import play
from games.matches.domain.table import PHRASES_KEPT_FOR, Moment, SaidPhrase, Table

PhraseId = Literal["hello", "nice", "thanks", "oops", "good_game", "again", "smile", "laugh", "wow", "sad"]
WORDS = {
    "hello": gettext_lazy("Hello!"),
    "nice": gettext_lazy("Nice one!"),
    "thanks": gettext_lazy("Thanks!"),
    "oops": gettext_lazy("Oops!"),
    "good_game": gettext_lazy("Good game!"),
    "again": gettext_lazy("Play again?"),
    "smile": gettext_lazy("A smile"),
    "laugh": gettext_lazy("A laugh"),
    "wow": gettext_lazy("A gasp"),
    "sad": gettext_lazy("A sad face"),
}
EMOTES = ("smile", "laugh", "wow", "sad")  # Shown as a face alone.
MOST, WITHIN = 3, PHRASES_KEPT_FOR


def say(table: Table, moment: Moment, *, player: int, phrase: PhraseId) -> Table:
    number = play.seated(table, player)
    recent = tuple(said for said in table.said if moment.now - said.at < WITHIN)
    own = [said for said in recent if said.player == player]
    if len(own) >= MOST:
        seconds = math.ceil((own[0].at + WITHIN - moment.now).total_seconds())
        raise Refusal("rate_limited", _("That is a lot of talking! Wait a moment."), retry_after=seconds)
    return table.replace(said=(*recent, SaidPhrase(table.revision + 1, player, number, phrase, moment.now)))
