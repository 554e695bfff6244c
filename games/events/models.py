from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.engine.house_rules import PRESETS
from games.matches.models import Match


def any_of(*matches: models.QuerySet[Match]) -> models.QuerySet[Match]:
    first, *others = (each.values("pk") for each in matches)
    return Match.objects.filter(pk__in=first.union(*others))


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

    @property
    def matches(self) -> models.QuerySet[Match]:
        """Those that it has dealt."""
        return Match.objects.filter(event=self.pk)

    def organisers(self) -> list[Player]:
        raise NotImplementedError

    def open_matches(self) -> models.QuerySet[Match]:
        """Those that its organiser can finish."""
        return self.matches.filter(ended_at=None)

    def matches_to_pause(self) -> models.QuerySet[Match]:
        return self.open_matches()

    def held_matches(self) -> models.QuerySet[Match]:
        """Those that it has paused or given an end time, whoever has left them since."""
        return Match.objects.filter(held_by=self.pk, ended_at=None)


def kinds() -> list[Any]:
    """The models that inherit from `Event`. Each has a `code` and an `ended_at`."""
    return Event.__subclasses__()
