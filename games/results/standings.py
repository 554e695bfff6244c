"""Adds one match's outcomes to the players' standings. Matches must come in the order in which they ended."""

from collections.abc import Sequence
from itertools import permutations

from games import engine
from games.matches.domain.table import Table
from games.results import badges
from games.results.models import Outcome, Rivalry, Standing
from games.results.outcomes import of as outcomes_of
from games.results.ratings import rate


class Totals:
    def __init__(self, standings: Sequence[Standing] = (), rivalries: Sequence[Rivalry] = ()) -> None:
        self.standings = {each.player_id: each for each in standings}
        self.rivalries = {(each.player_id, each.opponent_id): each for each in rivalries}

    def add(self, outcomes: Sequence[Outcome]) -> None:
        standings = [self._standing(outcome.player_id) for outcome in outcomes]
        if outcomes and outcomes[0].rated:
            rate(outcomes, standings)
        for outcome, standing in zip(outcomes, standings, strict=True):
            standing.matches += 1
            standing.wins += outcome.won
            if outcome.is_practice:  # Its deal was chosen, and losing it must cost nothing.
                standing.wins_by_chance += outcome.won
            else:
                standing.wins_by_chance += 1 / outcome.table_size
                standing.streak = standing.streak + 1 if outcome.won else 0
            standing.best_streak = max(standing.best_streak, standing.streak)
            standing.badges = sorted({*standing.badges, *outcome.badges, *badges.for_a_career(standing)})
        for one, other in permutations(outcomes, 2):
            if one.player_id is not None and other.player_id is not None:
                pair = (one.player_id, other.player_id)
                rivalry = self.rivalries.get(pair) or self.rivalries.setdefault(
                    pair, Rivalry(player_id=pair[0], opponent_id=pair[1])
                )
                rivalry.matches += 1
                rivalry.wins += one.won
                rivalry.losses += other.won

    def _standing(self, player: int | None) -> Standing:
        if player is None:
            return Standing()
        return self.standings.get(player) or self.standings.setdefault(player, Standing(player_id=player))


def new_badges(table: Table, states: Sequence[engine.State], player: int) -> list[str]:
    """Those that this match earned them for the first time. It need not have been counted yet."""
    totals = Totals()
    for outcome in outcomes_of(table, states):
        if outcome.player_id == player:
            earlier = Outcome.objects.filter(player=player, ended_at__lt=outcome.ended_at).order_by(
                "ended_at"
            )
            for each in earlier:
                each.rated = False  # A rating needs the whole table, and no badge needs a rating.
                totals.add([each])
            before = set(totals.standings[player].badges if totals.standings else ())
            before.update(*Standing.objects.filter(player=player).values_list("kept_badges", flat=True))
            outcome.rated = False
            totals.add([outcome])
            return [name for name in totals.standings[player].badges if name not in before]
    return []
