from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import Login, Player
from games.engine.house_rules import PRESETS
from games.lib.topics import topic
from games.matches.models import Match, Seat

IN_PLAY_FOR = timedelta(minutes=10)  # After a person's last move.


def _either(*matches: models.QuerySet[Match]) -> models.QuerySet[Match]:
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

    def open_matches(self) -> models.QuerySet[Match]:
        """Those that its organiser can finish."""
        return self.matches.filter(ended_at=None)

    def matches_to_pause(self) -> models.QuerySet[Match]:
        return self.open_matches()

    def held_matches(self) -> models.QuerySet[Match]:
        """Those that it has paused or given an end time, whoever has left them since."""
        return Match.objects.filter(held_by=self.pk, ended_at=None)


class Lesson(Event):
    event = models.OneToOneField(Event, models.CASCADE, parent_link=True, primary_key=True, db_column="id")
    group = models.ForeignKey("accounts.Group", models.CASCADE, related_name="lessons")
    code = models.CharField(max_length=12, db_index=True)
    code_expires_at = models.DateTimeField()
    began_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # The one that its children are playing, until the lesson deals again.
    tournament = models.ForeignKey("Tournament", models.SET_NULL, null=True, related_name="lessons")

    class Meta:
        db_table = "matches_lesson"  # Backups hold this name.
        constraints = [
            models.UniqueConstraint(fields=["group"], condition=models.Q(ended_at=None), name="one_lesson")
        ]

    def get_absolute_url(self) -> str:
        return f"/groups/{self.group_id}/lessons/{self.pk}/"

    @property
    def valid_code(self) -> str | None:
        return self.code if self.code_expires_at > timezone.now() else None

    @property
    def running_tournament(self) -> "Tournament | None":
        return self.tournament if self.tournament and not self.tournament.ended_at else None

    @property
    def has_dealt(self) -> bool:
        dealt_at = self.tournament.dealt_at if self.tournament else None
        return bool(self.round or (dealt_at and dealt_at > self.began_at))

    def took_part(self) -> models.QuerySet[Player]:
        """A child who logged out has no attendance any more, but was switched to when they came in."""
        came_in = Login.objects.filter(player=models.OuterRef("pk"), switched_to_at__gte=self.began_at)
        attended = models.Q(pk__in=self.attendances.filter(is_let_in=True).values("child"))
        return Player.objects.filter(attended | models.Exists(came_in), managed_by=self.group_id)

    def childrens_own_matches(self) -> models.QuerySet[Match]:
        """Those that they opened in the lesson, or were playing live as it began."""
        seats = Seat.objects.filter(player__in=self.took_part(), is_open=True, match__event=None)
        was_in_play = models.Q(pace="live", status="playing", touched_at__gte=self.began_at - IN_PLAY_FOR)
        return Match.objects.filter(
            models.Q(created_at__gte=self.began_at) | was_in_play, pk__in=seats.values("match")
        )

    def open_matches(self) -> models.QuerySet[Match]:
        return _either(super().open_matches(), self.childrens_own_matches(), self.held_matches())


class Attendance(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances")
    child = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    is_let_in = models.BooleanField(db_default=True)  # False while a latecomer waits for the adult.
    browser = models.CharField(max_length=64, db_default="")  # The one that tapped the name, as it was then.
    # Where a latecomer asked. They are put on it when they are let in, whatever page it shows by then.
    device = models.ForeignKey("accounts.Device", models.SET_NULL, null=True, related_name="+")

    class Meta:
        db_table = "matches_attendance"
        constraints = [models.UniqueConstraint(fields=["lesson", "child"], name="one_attendance")]


class Tournament(Event):
    """`round` is the latest that has been dealt. A final is the round after the last of `rounds`."""

    event = models.OneToOneField(
        Event, models.CASCADE, parent_link=True, primary_key=True, db_column="id", related_name="+"
    )
    key = models.CharField("id", max_length=12, unique=True)  # In addresses, where a number could be guessed.
    code = models.CharField(max_length=12, unique=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments"
    )
    group = models.ForeignKey("accounts.Group", models.CASCADE, null=True, related_name="tournaments")
    rounds = models.SmallIntegerField()
    has_final = models.BooleanField(default=False)
    is_live = models.BooleanField(default=True)  # Or else it is played over days.
    turn_seconds = models.IntegerField(null=True)
    round_minutes = models.SmallIntegerField(null=True)
    heats_dealt = models.IntegerField(default=0)  # In all rounds. The Deal button carries it.
    created_at = models.DateTimeField(default=timezone.now)
    dealt_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        name = self.group.name if self.group else self.organiser and self.organiser.name
        return name or _("Former player")

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.key}/"

    @property
    def last_round(self) -> int:
        return self.rounds + self.has_final

    @property
    def board_topic(self) -> str:
        """Its players are present at this place too, so the board hears as they come and go."""
        return topic("board", self.pk)

    def running_lesson(self) -> Lesson | None:
        """The one through which its children come in. The two are one event, with one board."""
        return self.lessons.filter(ended_at=None).first()

    def matches_to_pause(self) -> models.QuerySet[Match]:
        """Also those that children opened while they waited for their heat."""
        lesson = self.running_lesson()
        return _either(self.open_matches(), lesson.childrens_own_matches()) if lesson else self.open_matches()

    def has_entry_of(self, player: int) -> bool:
        return self.entries.filter(player=player).exists()

    def is_played_by(self, player: int) -> bool:
        """They have joined, and have not withdrawn."""
        return self.entries.filter(player=player, withdrawn_by="").exists()


class Entry(models.Model):
    """A player in a tournament. It outlives a deleted player, so that the standings stay whole."""

    class WithdrawnBy(models.TextChoices):
        PLAYER = "player"
        ORGANISER = "organiser"

    class PassedOver(models.TextChoices):
        AWAY = "away", gettext_lazy("Is not here")
        OUT = "out", gettext_lazy("Has left the tournament, or cannot play")
        APART = "apart", gettext_lazy("May not sit with one of the finalists")
        LOT = "lot", gettext_lazy("Tied for the last seat, and lost the draw")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)
    first_round = models.SmallIntegerField(default=1)  # A latecomer waits for the next.
    withdrawn_by = models.CharField(max_length=9, choices=WithdrawnBy, blank=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")  # Where they should be.
    must_hand_over = models.BooleanField(default=False)  # Another player at their device has been dealt in.
    # Why they had no seat in the final, though their place was good enough.
    passed_over = models.CharField(max_length=5, choices=PassedOver, blank=True, db_default="", default="")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]


class Placement(models.Model):
    """An entry's seat in one round. Until its heat is dealt it has no match, and may still change."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="placements", db_index=False)
    round = models.SmallIntegerField()
    heat = models.SmallIntegerField()
    table = models.SmallIntegerField()  # Counted through the round's heats.
    seat = models.SmallIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="placements")
    counts = models.BooleanField(db_default=True, default=True)  # False if the tournament ended in mid-round.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "round"], name="one_seat_a_round")]
