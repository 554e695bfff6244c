from django.conf import settings
from django.db import models

from games.lib import random_tokens

PROVISIONAL_BELOW = 5  # Rated matches.


class Outcome(models.Model):
    """How one match went for one person."""

    pk = models.CompositePrimaryKey("match", "seat")
    match = models.ForeignKey("matches.Match", models.CASCADE, related_name="outcomes", db_index=False)
    seat = models.SmallIntegerField()
    # The bare id outlives a deleted player, since their opponents' ratings depend on the sequence.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="outcomes",
    )
    ended_at = models.DateTimeField()
    table_size = models.SmallIntegerField()
    won = models.BooleanField()
    left = models.BooleanField()
    barely_played = models.BooleanField(
        db_default=False, default=False
    )  # They walked out too early for the seat to be theirs.
    rated = models.BooleanField()
    is_practice = models.BooleanField(db_default=False, default=False)  # See `Policy.is_practice`.
    rating = models.SmallIntegerField(null=True)  # After this match.
    slap_ms = models.SmallIntegerField(null=True)  # The median reaction.
    badges = models.JSONField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "ended_at"], name="outcome_history"),
            models.Index(
                fields=["player", "ended_at"], name="outcome_ratings", condition=models.Q(rated=True)
            ),
        ]


class Standing(models.Model):
    """A player's outcomes, added up in the order in which they ended."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    matches = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    wins_by_chance = models.FloatField(default=0)
    streak = models.IntegerField(default=0)
    best_streak = models.IntegerField(default=0)
    badges = models.JSONField(default=list)
    kept_badges = models.JSONField(db_default=[], default=list)  # Earned under earlier rules of counting.
    rated_matches = models.IntegerField(default=0)
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)

    class Meta:
        indexes = [
            models.Index(
                fields=["-mu"], name="leaders", condition=models.Q(rated_matches__gte=PROVISIONAL_BELOW)
            )
        ]

    @property
    def rating(self) -> int:
        return round(1000 + 40 * (self.mu - 25))

    @property
    def is_provisional(self) -> bool:
        return self.rated_matches < PROVISIONAL_BELOW


class Rivalry(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    matches = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)  # Matches that this opponent won.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "opponent"], name="one_rivalry")]
        indexes = [models.Index(fields=["player", "-matches"], name="rivals")]


class CountingRules(models.Model):
    """The version of the rules by which the stored results were counted. There is one row at most."""

    version = models.SmallIntegerField()


class Share(models.Model):
    """Shows a replay, with the names hidden, to whoever has the token."""

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True)
    token = models.CharField(max_length=32, unique=True, default=random_tokens.new)
