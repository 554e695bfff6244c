"""How long a tournament will take, in words."""

import math

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.events.models import Tournament

# A round lasts as long as its slowest table. One match in ten takes over 140 moves.
MINUTES_WITH_NO_LIMIT, MINUTES_BETWEEN_ROUNDS, MINUTES_TO_COME_IN = 10, 1, 3
WEEKS_FOR_A_ROUND = 2


def in_words(tournament: Tournament) -> str:
    if not tournament.is_live:
        weeks = tournament.last_round * WEEKS_FOR_A_ROUND
        words = ngettext(
            "It will take about %(weeks)d week, if everyone plays twice a day.",
            "It will take about %(weeks)d weeks, if everyone plays twice a day.",
            weeks,
        )
        return words % {"weeks": weeks}
    one_round = (tournament.round_minutes or MINUTES_WITH_NO_LIMIT) + MINUTES_BETWEEN_ROUNDS
    alone, in_two_heats = (
        5
        * math.ceil((MINUTES_TO_COME_IN + one_round * (heats * tournament.rounds + tournament.has_final)) / 5)
        for heats in (1, 2)
    )
    words = _("It will take about %(minutes)d minutes, or %(longer)d with a tablet between two.")
    return words % {"minutes": alone, "longer": in_two_heats}
