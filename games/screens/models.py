from django.conf import settings
from django.db import models
from django.utils import timezone


class Screen(models.Model):
    """A television or a projector. It shows a match, a lesson or a tournament, for whoever paired it."""

    digest = models.CharField(max_length=64, unique=True)  # Of its token.
    code = models.CharField(max_length=6, unique=True)
    code_expires_at = models.DateTimeField()
    paired_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="screens"
    )
    paired_at = models.DateTimeField(default=timezone.now)
    match = models.ForeignKey("matches.Match", models.SET_NULL, null=True, related_name="+")
    group = models.ForeignKey("groups.Group", models.SET_NULL, null=True, related_name="+")
    tournament = models.ForeignKey("tournaments.Tournament", models.SET_NULL, null=True, related_name="+")
