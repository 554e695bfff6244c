from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from msgspec.structs import replace

from games.accounts.models import Login, Player
from games.events.models import Event, any_of
from games.journey.models import FinishedExercise
from games.lib import random_tokens
from games.matches.domain.policy import Policy
from games.matches.models import Match, Seat
from games.tournaments.models import Tournament

# Nobody waits for a lesson's table but the children at it, so it only stands still when they are away.
POLICY = Policy("lesson", has_host=False, takes_visitors=False, covers_the_absent=True, when_deserted="wait")
USUAL_TURN_SECONDS = 30
IN_PLAY_FOR = timedelta(minutes=10)  # After a person's last move.


class Lesson(Event):
    event = models.OneToOneField(Event, models.CASCADE, parent_link=True, primary_key=True, db_column="id")
    group = models.ForeignKey("groups.Group", models.CASCADE, related_name="lessons")
    code = models.CharField(max_length=12, db_index=True)
    code_expires_at = models.DateTimeField()
    began_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # The one that its children are playing, until the lesson deals again.
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.SET_NULL, null=True, related_name="lessons"
    )
    chosen_turn_seconds = models.SmallIntegerField(null=True)  # 0 for no clock. None until an adult chooses.
    offers_hints = models.BooleanField(db_default=True, default=True)
    deals_again = models.BooleanField(db_default=True, default=True)  # By itself, as tables end.
    is_in_play = models.BooleanField(db_default=False, default=False)  # From a deal until it is finished.
    learning_since = models.DateTimeField(null=True)  # While the class is sent through the guided game.
    has_a_substitutes_choices = models.BooleanField(db_default=False, default=False)

    class Meta:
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

    @property
    def turn_seconds(self) -> int:
        """0 for no clock, which is how a class begins."""
        if self.chosen_turn_seconds is not None:
            return self.chosen_turn_seconds
        earlier = self.group.lessons.filter(began_at__lt=self.began_at)
        has_played = earlier.filter(models.Q(round__gt=0) | models.Q(tournament__isnull=False)).exists()
        return USUAL_TURN_SECONDS if has_played else 0

    @property
    def policy(self) -> Policy:
        return replace(POLICY, hints="always" if self.offers_hints else "never")

    def have_learnt(self) -> set[int]:
        """Those who have finished the guided game since the class was sent through it."""
        if self.learning_since is None:
            return set()
        finished = FinishedExercise.objects.filter(
            player__managed_by=self.group_id, exercise="learn", finished_at__gte=self.learning_since
        )
        return set(finished.values_list("player", flat=True))

    def organisers(self) -> list[Player]:
        return list(self.group.managers())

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
        return any_of(super().open_matches(), self.childrens_own_matches(), self.held_matches())


class Attendance(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances")
    child = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    is_let_in = models.BooleanField(db_default=True)  # False while a latecomer waits for the adult.
    # The id of the browser that tapped the name, from before the login changed its cookies.
    browser = models.CharField(max_length=64, db_default="")
    # Where a latecomer asked. They are put on it when they are let in, whatever page it shows by then.
    device = models.ForeignKey("accounts.Device", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lesson", "child"], name="one_attendance")]


class SubstituteLink(models.Model):
    """Lets someone with no account run a group's lessons for one day."""

    group = models.ForeignKey("groups.Group", models.CASCADE, related_name="substitute_links")
    token = models.CharField(max_length=32, unique=True, default=random_tokens.new)
    day = models.DateField()
    # That day's midnights, where the adult who made it was.
    opens_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    is_used = models.BooleanField(db_default=False, default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "day"], name="one_substitute_a_day")]
