"""What the end of a match shows first: its last move, an award for each player, and any new badge."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import engine
from games.accounts.models import Player
from games.matches import move_sentences
from games.matches.domain.table import Table
from games.results import achievements, standings
from games.results.badges import BADGES

_ICONS = {
    "quickest_slaps": "bolt",
    "slap_races": "palm",
    "swaps": "logo",
    "comeback": "again",
    "cards": "nice",
}


def context(
    table: Table, states: list[engine.State], player: Player, seats: list[dict[str, Any]]
) -> dict[str, Any]:
    """It adds each award to its entry in `seats`."""
    if table.game is None or table.game.winner is None:
        return {}
    awards = achievements.awards(table, states)
    for number, seat in enumerate(seats):
        if award := awards.get(number):
            seat["award"] = {"icon": _ICONS[award.kind], "words": _words(award)}
        elif seat["left_at"] is None and (seat["bot"] or table.was_played(number)):
            seat["award"] = {"icon": "smile", "words": _("Stayed to the end")}
    names = [seat.shown_name for seat in table.seats]
    return {
        "last_move": move_sentences.sentence(engine.in_the_open(table.moves[-1]), names),
        "new_badges": [BADGES[name] for name in standings.new_badges(table, states, player.pk)],
    }


def _words(award: achievements.Achievement) -> str:
    count = award.number
    words = {
        "quickest_slaps": ngettext(
            "Quickest in %(count)d slap race", "Quickest in %(count)d slap races", count
        ),
        "slap_races": ngettext("Safe in %(count)d slap race", "Safe in %(count)d slap races", count),
        "swaps": ngettext("Made %(count)d swap", "Made %(count)d swaps", count),
        "comeback": _("Never gave up"),
        "cards": ngettext("Played %(count)d card", "Played %(count)d cards", count),
    }
    return words[award.kind] % {"count": count}
