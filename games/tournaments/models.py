from datetime import datetime
from typing import Any, Protocol

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.events.models import Event, any_of
from games.lib.topics import topic
from games.matches.domain.policy import Policy
from games.matches.models import Match

# Other tables wait for the end of each, so none of them waits for a player who is away.
POLICY = Policy(
    "tournament",
    has_host=False,
    takes_visitors=False,
    times_every_turn=True,
    covers_unasked=True,
    when_deserted="play_on",
)


class ClassLesson(Protocol):
    """What a tournament needs of the lesson through which its children come in."""

    @property
    def code_expires_at(self) -> datetime | None: ...
    @property
    def valid_code(self) -> str | None: ...
    @property
    def attendances(self) -> models.Manager[Any]: ...
    def childrens_own_matches(self) -> models.QuerySet[Match]: ...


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
    group = models.ForeignKey("groups.Group", models.CASCADE, null=True, related_name="tournaments")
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
    def organisers_location(self) -> str:
        """Where an organiser who has the board open is marked present."""
        return f"organiser:{self.pk}"

    @property
    def board_topic(self) -> str:
        """Its players are marked present under this name too, so the board hears as they come and go."""
        return topic("board", self.pk)

    def organisers(self) -> list[Player]:
        return list(self.group.managers()) if self.group else [self.organiser] if self.organiser else []

    def running_lesson(self) -> ClassLesson | None:
        """The one through which its children come in. The two are one event, with one board."""
        return self.lessons.filter(ended_at=None).first()

    def matches_to_pause(self) -> models.QuerySet[Match]:
        """Also those that children opened while they waited for their heat."""
        lesson = self.running_lesson()
        return any_of(self.open_matches(), lesson.childrens_own_matches()) if lesson else self.open_matches()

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
