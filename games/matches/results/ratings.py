"""Ratings, by the Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from games.matches.models.results import Outcome, Standing

_MODEL = PlackettLuce()


def rate(outcomes: Sequence[Outcome], standings: Sequence[Standing]) -> None:
    """A leaver has lost to everyone. The others' ratings change only if one of them won unaided."""
    before = [(standing.mu, standing.sigma) for standing in standings]
    for place, (outcome, standing) in enumerate(zip(outcomes, standings, strict=True)):
        if outcome.left or any(each.won for each in outcomes):
            ranks: list[float] = [
                (each is outcome if outcome.left else not each.won) + 1 for each in outcomes
            ]
            [after] = _MODEL.rate([[_MODEL.rating(*each)] for each in before], ranks=ranks)[place]
            # The model lets a weak player gain by tying for last, which no child would understand.
            standing.mu = after.mu if outcome.won else min(after.mu, standing.mu)
            standing.sigma = after.sigma
            standing.rated_matches += 1
        outcome.rating = standing.rating
