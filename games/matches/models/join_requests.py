from django.conf import settings
from django.db import models
from django.utils import timezone


class JoinRequest(models.Model):
    """Someone outside a group has the link to one of its tables, and waits for its adult's word."""

    group = models.ForeignKey("groups.Group", models.CASCADE, related_name="join_requests")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    match = models.ForeignKey(
        "matches.Match", models.CASCADE, null=True, related_name="+"
    )  # None at a family's link.
    device = models.CharField(max_length=12, db_default="")  # Its mark, as at a seat.
    asked_at = models.DateTimeField(default=timezone.now)
    is_refused = models.BooleanField(default=False)
    is_put_aside = models.BooleanField(db_default=False, default=False)  # Only the group's page shows it.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_join_request")]
