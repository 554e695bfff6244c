"""How long a tournament will take, in words."""

import math

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tournaments.models import Tournament

# A round lasts as long as its slowest table. One match in ten takes over 140 moves.
MINUTES_WITH_NO_LIMIT, MINUTES_BETWEEN_ROUNDS, MINUTES_TO_COME_IN = 10, 1, 3
WEEKS_FOR_A_ROUND = 2


def in_words(tournament: Tournament, heats: int | None = None) -> str:
    """`heats` is not known until the players have come."""
    if not tournament.is_live:
        weeks = tournament.last_round * WEEKS_FOR_A_ROUND
        words = ngettext(
            "It will take about %(weeks)d week, if everyone plays twice a day.",
            "It will take about %(weeks)d weeks, if everyone plays twice a day.",
            weeks,
        )
        return words % {"weeks": weeks}
    minutes = _minutes(tournament, heats or 1)
    if heats is None:
        words = _("It will take about %(minutes)d minutes, or %(longer)d with a tablet between two.")
    elif heats > 1:
        words = _(
            "Tablets are shared, so a round has %(heats)d heats. It will take about %(minutes)d minutes."
        )
    else:
        words = _("It will take about %(minutes)d minutes.")
    return words % {"minutes": minutes, "longer": _minutes(tournament, 2), "heats": heats}


def _minutes(tournament: Tournament, heats: int) -> int:
    one_heat = (tournament.round_minutes or MINUTES_WITH_NO_LIMIT) + MINUTES_BETWEEN_ROUNDS
    return 5 * math.ceil(
        (MINUTES_TO_COME_IN + one_heat * (heats * tournament.rounds + tournament.has_final)) / 5
    )
