"""Ratings, by the Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from games.results.models import Outcome, Standing

_MODEL = PlackettLuce()


def rate(outcomes: Sequence[Outcome], standings: Sequence[Standing]) -> None:
    """A leaver has lost to everyone. The others' ratings change only if one of them won unaided."""
    before = [(standing.mu, standing.sigma) for standing in standings]
    has_a_winner = any(each.won and not each.barely_played for each in outcomes)
    for own, (outcome, standing) in enumerate(zip(outcomes, standings, strict=True)):
        # A winner gains only from those who played, or a second account could feed the first.
        rivals = [at for at, each in enumerate(outcomes) if not (outcome.won and each.barely_played)]
        if (outcome.left or has_a_winner) and len(rivals) > 1:
            ranks: list[float] = [(at == own if outcome.left else not outcomes[at].won) + 1 for at in rivals]
            teams = [[_MODEL.rating(*before[at])] for at in rivals]
            [after] = _MODEL.rate(teams, ranks=ranks)[rivals.index(own)]
            # The model lets a weak player gain by tying for last, which no child would understand.
            standing.mu = after.mu if outcome.won else min(after.mu, standing.mu)
            standing.sigma = after.sigma
            standing.rated_matches += 1
        outcome.rating = standing.rating
