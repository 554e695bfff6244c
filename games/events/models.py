from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.models import Match


class Event(models.Model):
    """What a table belongs to when an organiser deals it. Each kind of event inherits from this."""

    round = models.IntegerField(default=0)  # How many times it has dealt.
    ends_at = models.DateTimeField(null=True)  # When time is called at its tables.


class Lesson(Event):
    event = models.OneToOneField(Event, models.CASCADE, parent_link=True, primary_key=True, db_column="id")
    group = models.ForeignKey("accounts.Group", models.CASCADE, related_name="lessons")
    code = models.CharField(max_length=12, db_index=True)
    code_expires_at = models.DateTimeField()
    began_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "matches_lesson"  # Backups hold this name.
        constraints = [
            models.UniqueConstraint(fields=["group"], condition=models.Q(ended_at=None), name="one_lesson")
        ]


class Attendance(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances")
    child = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    seen_at = models.DateTimeField(default=timezone.now)
    browser = models.CharField(max_length=64, db_default="")  # The one that tapped the name, as it was then.

    class Meta:
        db_table = "matches_attendance"
        constraints = [models.UniqueConstraint(fields=["lesson", "child"], name="one_attendance")]

    @property
    def place(self) -> str:
        return f"/matches/{self.match_id}/" if self.match_id else "/lesson/"
