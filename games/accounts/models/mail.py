from django.db import models
from django.utils import timezone

from games.accounts.models.players import Player


class OutgoingMail(models.Model):
    """A confirmation or reset email that has yet to be sent."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="outgoing_mail")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.SmallIntegerField(default=0)
