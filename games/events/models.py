from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.house_rules import PRESETS
from games.matches.models import Match, Seat


class Event(models.Model):
    """What a table belongs to when an organiser deals it. Each kind of event inherits from this."""

    round = models.IntegerField(default=0)  # How many times it has dealt.
    ends_at = models.DateTimeField(null=True)  # When time is called at its tables. A pause puts it off.
    paused_at = models.DateTimeField(null=True)
    rules = models.JSONField(db_default=PRESETS["quick"])
    table_size = models.SmallIntegerField(db_default=4)

    @property
    def time_left(self) -> timedelta | None:
        """None if there is no end time, or it has passed."""
        left = self.ends_at and self.ends_at - (self.paused_at or timezone.now())
        return left if left and left > timedelta() else None

    @property
    def table_ends_at(self) -> datetime | None:
        return self.ends_at if self.time_left and not self.paused_at else None

    def open_matches(self) -> models.QuerySet[Match]:
        """Those that its organiser can pause and finish."""
        return self.matches.filter(ended_at=None)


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

    def open_matches(self) -> models.QuerySet[Match]:
        """With the children's own tables, but for a match over days that began before the lesson."""
        seats = Seat.objects.filter(player__managed_by=self.group_id, is_open=True)
        here = seats.filter(player__in=self.attendances.filter(is_let_in=True).values("child"))
        is_of_now = models.Q(created_at__gte=self.began_at) | models.Q(pace="live", status="playing")
        own = Match.objects.filter(is_of_now, pk__in=here.values("match")).values("pk")
        # Only the organiser can end such a pause, even if its child has left the lesson since.
        paused = Match.objects.filter(paused_by_organiser=True, pk__in=seats.values("match")).values("pk")
        return Match.objects.filter(pk__in=own.union(paused, super().open_matches().values("pk")))


class Attendance(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances")
    child = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    is_let_in = models.BooleanField(db_default=True)  # False while a latecomer waits for the adult.
    browser = models.CharField(max_length=64, db_default="")  # The one that tapped the name, as it was then.

    has_the_device = False  # Not stored. `attendance.register` says if they are its current player.

    class Meta:
        db_table = "matches_attendance"
        constraints = [models.UniqueConstraint(fields=["lesson", "child"], name="one_attendance")]
