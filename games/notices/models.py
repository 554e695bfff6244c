from collections.abc import Collection

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language

from games.lib import database


class Channel(models.Model):
    """One way in which a player has asked to be told: their email, or one browser's push endpoint."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="channels")
    kind = models.CharField(max_length=5, choices=[("email", "email"), ("push", "push")])
    endpoint = models.CharField(max_length=2000, blank=True)
    language = models.CharField(max_length=8, default=get_language)  # The browser's, when they asked.
    keys = models.JSONField(default=dict)
    # The login that asked for push, with which it ends. A browser's players share its endpoint.
    login = models.ForeignKey("accounts.Login", models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player"], condition=models.Q(kind="email"), name="one_email"),
            models.UniqueConstraint(
                fields=["endpoint", "player"], condition=models.Q(kind="push"), name="once_per_browser"
            ),
            models.CheckConstraint(condition=~models.Q(kind="push", login=None), name="push_has_a_login"),
        ]


class Notice(models.Model):
    """A message that has yet to be sent. It is stored with the change that it tells of."""

    kind = models.CharField(max_length=12)  # Chooses its writer, from `NOTICE_WRITERS` among the hooks.
    about = models.JSONField()  # What that writer needs.
    # No constraints: someone who unsubscribes, or is deleted, at the wrong moment must not make a move fail.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        db_constraint=False,
        related_name="unsent_notices",
    )
    # Null for mail about an account, which names its own address.
    channel = models.ForeignKey(
        Channel, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    pointless_at = models.DateTimeField(null=True)
    is_held = models.BooleanField(db_default=False)  # It was due, and its writer put it off.
    failures = models.SmallIntegerField(db_default=0)


class PushKey(models.Model):
    """The site's one VAPID key. It is kept here so that every process, and every backup, has it."""

    pem = models.TextField()


class ServiceStatus(models.Model):
    service = models.CharField(primary_key=True, max_length=8)  # "backup", "email" or "push".
    worked_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)  # Null once it has worked again.
    cause = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.service


def players_with_a_channel(players: Collection[int]) -> list[int]:
    statement = "SELECT DISTINCT player_id FROM notices_channel WHERE player_id = ANY(%(players)s::bigint[])"
    return [each for (each,) in database.query(statement, {"players": list(players)})]
