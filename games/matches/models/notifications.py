from django.conf import settings
from django.db import models
from django.utils.translation import get_language


class NotificationChannel(models.Model):
    """One way in which a player has asked to be told: their email, or one browser's push endpoint."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="channels")
    kind = models.CharField(max_length=5, choices=[("email", "email"), ("push", "push")])
    endpoint = models.CharField(max_length=2000, blank=True)
    language = models.CharField(max_length=8, default=get_language)  # The browser's, when they asked.
    keys = models.JSONField(default=dict)
    # The login that asked for push, with which it ends. A browser's players share its endpoint.
    login = models.ForeignKey("accounts.Login", models.CASCADE, null=True, related_name="+")

    class Meta:
        db_table = "matches_channel"  # Backups hold this name.
        constraints = [
            models.UniqueConstraint(fields=["player"], condition=models.Q(kind="email"), name="one_email"),
            models.UniqueConstraint(
                fields=["endpoint", "player"], condition=models.Q(kind="push"), name="once_per_browser"
            ),
        ]


class Notice(models.Model):
    """Written in the same statement as the move that it tells of, and deleted once dealt with."""

    # No constraint: someone who unsubscribes at the wrong moment must not make a move fail.
    channel = models.ForeignKey(
        NotificationChannel, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    match = models.ForeignKey("matches.Match", models.CASCADE, related_name="+")
    is_reminder = models.BooleanField()
    is_result = models.BooleanField(db_default=False)  # Of the match's end, rather than of a turn.
    join_request = models.ForeignKey("matches.JoinRequest", models.CASCADE, null=True, related_name="+")
    turn_began_at = models.DateTimeField()  # The notice is out of date once the match's clock differs.
    pointless_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(db_index=True)
    failures = models.SmallIntegerField(db_default=0)


class PushKey(models.Model):
    """The site's one VAPID key. It is kept here so that every process, and every backup, has it."""

    pem = models.TextField()
