"""What is kept of a request for a short while."""

from django.db import models
from django.utils import timezone

from games.accounts.models.logins import Session
from games.accounts.models.players import Player


class SentForm(models.Model):
    """What came of a form, for when it is sent again. See `games.web.middleware.repeated_forms`."""

    id = models.CharField(primary_key=True, max_length=64)
    browser = models.CharField(max_length=64, db_index=True)  # A hash of the cookies that it came with.
    guest = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # One that it made.
    outcome = models.BinaryField(null=True)  # Encrypted. Null until it has been answered.
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)


class ShownSecret(models.Model):
    """New passwords, or a new code, that may be looked at again until the player at that browser changes."""

    id = models.CharField(primary_key=True, max_length=64)
    session = models.ForeignKey(Session, models.CASCADE, related_name="+")
    content = models.BinaryField()  # Encrypted.
    expires_at = models.DateTimeField()


class RateLimitCounter(models.Model):
    key = models.CharField(primary_key=True, max_length=32)
    count = models.IntegerField()
    ends_at = models.DateTimeField()
