from django.conf import settings
from django.db import models

from games.matches.domain.policy import Policy

POLICY = Policy("journey", is_practice=True)


class Attempt(models.Model):
    """Says which stop of the journey a match was dealt for."""

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="journey_attempts")
    stop = models.CharField(max_length=20)
    stars = models.SmallIntegerField(null=True)  # From the match's record, once it has ended.
