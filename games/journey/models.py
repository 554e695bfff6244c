from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.domain.policy import Policy

POLICY = Policy("journey", is_practice=True)


class Attempt(models.Model):
    """Says which stop of the journey a match was dealt for."""

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="journey_attempts")
    stop = models.CharField(max_length=20)
    stars = models.SmallIntegerField(null=True)  # From the match's record, once it has ended.


class FinishedExercise(models.Model):
    """The guided game or slap practice, which the server does not see being played."""

    pk = models.CompositePrimaryKey("player", "exercise")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="finished_exercises", db_index=False
    )
    exercise = models.CharField(max_length=20)
    finished_at = models.DateTimeField(default=timezone.now)  # The latest time.
