from typing import TypedDict, cast

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Reason(models.TextChoices):
    NAME = "name", _("A rude name")
    UNKIND = "unkind", _("Being unkind")
    CHEATING = "cheating", _("Cheating")
    STALLING = "stalling", _("Making everyone wait")


class Evidence(TypedDict):
    name: str
    seat: int | None
    phrases: list[tuple[str, str]]  # Who said which.


class Report(models.Model):
    """One complaint, however many have made it."""

    # Null once the player is deleted. `evidence` then has what a moderator needs, until they have decided.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="reports")
    evidence = models.JSONField(null=True, editable=False)
    reason = models.CharField(max_length=8, choices=Reason)
    match = models.ForeignKey("matches.Match", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    resolved_at = models.DateTimeField(null=True)
    resolution = models.CharField(max_length=8, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                models.F("player"),
                models.F("reason"),
                Coalesce("match", models.Value(""), output_field=models.CharField()),
                condition=models.Q(resolved_at=None),
                name="one_open_report",
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def name(self) -> object:
        """Of whoever it is about."""
        return self.player.name if self.player else (self.evidence or {}).get("name", _("Former player"))

    def current_evidence(self) -> Evidence:
        if self.player is None:
            return cast(Evidence, self.evidence or {"name": "", "seat": None, "phrases": []})
        seat = self.player.seats.filter(match=self.match_id).first()
        said = (
            self.match.phrases.order_by("revision").values_list("player__name", "phrase")
            if self.match
            else []
        )
        return {"name": self.player.name, "seat": seat.number if seat else None, "phrases": list(said)}

    def outlive_player(self) -> None:
        """Call it before they are deleted, which takes their name, their seat and their phrases."""
        self.evidence, self.player = self.current_evidence(), None
        self.save(update_fields=["evidence", "player"])

    @property
    def decision(self) -> object:
        return KIND_TITLES.get(self.resolution, _("Nothing to do")) if self.resolved_at else _("Waiting")


class Reporter(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="reporters")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports_made")
    was_told = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "player"], name="one_reporter")]

    def __str__(self) -> str:
        return str(self.player)


class Kind(models.TextChoices):
    WARN = "warn", _("This is a warning. Please don't do it again.")
    MUTE = "mute", _("You cannot send phrases for now.")
    RENAME = "rename", _("Your name has been changed.")
    SUSPEND = "suspend", _("You cannot play for now.")
    BAN = "ban", _("You cannot play here any more.")
    REMOVE = "remove", _("A moderator took you out of a match.")


# The labels above are for the player, and these for staff.
KIND_TITLES = {
    "warn": _("Warning"),
    "mute": _("Mute"),
    "rename": _("New name"),
    "suspend": _("Suspension"),
    "ban": _("Ban"),
    "remove": _("Taken out of a match"),
}


class Sanction(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=7, choices=Kind)
    reason = models.CharField(max_length=8, choices=Reason, blank=True)
    note = models.TextField(blank=True, help_text="The player sees this as it is written.")
    until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)  # When there was last something new to tell.
    acknowledged_at = models.DateTimeField(null=True)
    lifted_at = models.DateTimeField(null=True)
    appeal = models.TextField(blank=True)
    appeal_is_open = models.BooleanField(default=False)
    given_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="+")  # That led to it.

    def __str__(self) -> str:
        return f"the sanction “{self.kind}” of player {self.player_id}"

    @property
    def title(self) -> object:
        return KIND_TITLES[self.kind]

    @property
    def has_run_out(self) -> bool:
        return self.until is not None and self.until <= timezone.now()


class LogEntry(models.Model):
    """A trigger refuses to change or delete these, so they have plain ids in place of foreign keys."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    who = models.TextField()  # The actor's name at the time.
    actor = models.BigIntegerField(null=True)
    deed = models.CharField(max_length=24, db_default="")  # A key of `Deed`.
    player = models.BigIntegerField(null=True, db_index=True)  # To whom. No removed name lives on here.
    match = models.CharField(max_length=12, db_default="")
    details = models.JSONField(default=dict)
    what = models.TextField(default="")  # In English, for an entry from before deeds had keys.
    why = models.TextField()

    class Meta:
        verbose_name_plural = "log"

    def __str__(self) -> str:
        return self.deed or self.what
