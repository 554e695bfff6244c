"""How matches are stored. `storage` writes these tables; the ORM only reads them."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Literal, get_args

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.avatars import FACES
from games.matches.domain.table import Pace, Status, Visibility

Result = Literal["won", "lost", "unfinished"]


def _one_of(literal: object) -> list[tuple[str, str]]:
    return [(value, value) for value in get_args(literal)]


class Match(models.Model):
    """The fields of `Table` and `Options`, and a few that follow from them, for queries."""

    id = models.CharField(primary_key=True, max_length=12, db_collation="C")
    code = models.CharField(unique=True, max_length=12, db_collation="C")
    status = models.CharField(max_length=9, choices=_one_of(Status))
    revision = models.IntegerField()
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )

    capacity = models.SmallIntegerField()
    pace = models.CharField(max_length=5, choices=_one_of(Pace))
    bot_delay_ms = models.SmallIntegerField()
    live_turn_seconds = models.IntegerField(null=True)
    async_turn_seconds = models.IntegerField(null=True)
    visibility = models.CharField(max_length=7, choices=_one_of(Visibility))
    rated = models.BooleanField()
    void = models.BooleanField()
    rules = models.JSONField()

    created_at = models.DateTimeField(db_index=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    touched_at = models.DateTimeField()
    waiting_since = models.DateTimeField()
    round_closed_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    choosing_until = models.DateTimeField(null=True)
    deserted_since = models.DateTimeField(null=True)
    away_since = models.DateTimeField(null=True)

    slap_round = models.JSONField(null=True)
    said = models.JSONField()
    # No constraint: a group can be deleted while a server still holds the match.
    group = models.ForeignKey(
        "groups.Group",
        models.DO_NOTHING,
        null=True,
        db_constraint=False,
        db_index=False,
        related_name="matches",
    )
    event = models.BigIntegerField(null=True)  # The id of whatever dealt it along with other tables.
    policy = models.JSONField(db_default={})
    removed = models.JSONField()
    watchers = models.JSONField(db_default=[])
    deals_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    begins_at = models.DateTimeField(null=True)
    not_arrived = models.JSONField(db_default=[])
    paused_by_organiser = models.BooleanField(db_default=False)
    held_by = models.BigIntegerField(null=True)  # An event's id.
    former_dealer = models.SmallIntegerField(null=True)
    expected = models.JSONField(db_default=[])
    rematch = models.CharField(max_length=12, null=True)  # noqa: DJ001 - as in Table
    rematch_of = models.CharField(max_length=12, null=True)  # noqa: DJ001

    version = models.IntegerField()
    turn = models.SmallIntegerField(null=True)
    winner = models.SmallIntegerField(null=True)
    won_by_stand_in = models.BooleanField(db_default=False)
    due_at = models.DateTimeField(null=True)

    counted = models.BooleanField(db_default=False, editable=False)  # Set by `results`, not by `storage`.

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=models.Q(due_at__isnull=False)),
            models.Index(
                fields=["created_at"],
                name="match_lobby",
                condition=models.Q(ended_at=None) & ~models.Q(visibility="private"),
            ),
            models.Index(
                fields=["ended_at"],
                name="match_uncounted",
                condition=models.Q(counted=False, ended_at__isnull=False),
            ),
            models.Index(fields=["id"], name="match_void", condition=models.Q(void=True)),
            models.Index(
                fields=["held_by"],
                name="match_held",
                condition=models.Q(held_by__isnull=False, ended_at=None),
            ),
            models.Index(fields=["event"], name="match_event", condition=models.Q(event__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/matches/{self.id}/"

    @cached_property
    def seated(self) -> list["Seat"]:
        """For a list of matches, see `with_seats`."""
        return list(self.seats.select_related("player"))

    @property
    def seconds(self) -> int | None:
        return (
            max(0, round((self.ended_at - self.started_at).total_seconds()))
            if self.ended_at and self.started_at
            else None
        )


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    bot_avatar = models.CharField(max_length=12, blank=True)
    bot = models.CharField(max_length=6, null=True)  # noqa: DJ001 - as in Table
    joined_at = models.IntegerField(db_default=0)
    left_at = models.IntegerField(null=True)
    covered = models.BooleanField()
    head_start_ms = models.SmallIntegerField()
    bank = models.JSONField(db_default=[])
    earlier_wins = models.IntegerField()
    former_number = models.SmallIntegerField(null=True)
    device = models.CharField(max_length=12, db_default="")
    has_no_clock = models.BooleanField(db_default=False)
    has_more_time = models.BooleanField(db_default=False)
    usual_head_start_ms = models.SmallIntegerField(db_default=0)
    points = models.FloatField(null=True)  # From the record, once there is a winner. See `domain.points`.
    is_open = models.BooleanField()  # Its player is still in a match that has not ended.
    match_created_at = models.DateTimeField()  # A copy, so that one index pages a player's history.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="seat_number")]
        indexes = [
            models.Index(fields=["player", "match_created_at", "match"], name="seat_history"),
            models.Index(fields=["player"], name="seat_open", condition=models.Q(is_open=True)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name_at(self.match.group_id)
        return str(FACES[self.bot_avatar]) if self.bot else _("Former player")

    @property
    def avatar(self) -> str:
        return self.player.avatar if self.player else self.bot_avatar

    @property
    def result(self) -> Result:
        """A seat that was not its player's has no points, and so neither wins nor loses."""
        if self.match.winner is None or self.match.void or (self.points is None and not self.bot):
            return "unfinished"
        return "won" if self.match.winner == self.number and not self.match.won_by_stand_in else "lost"

    @property
    def opponents(self) -> list["Seat"]:
        return [seat for seat in self.match.seated if seat.number != self.number]


def with_seats(matches: Iterable[Match]) -> list[Match]:
    """Fills `seated` in one query."""
    by_id = {match.id: match for match in matches}
    # Each seat gets a copy of its match, since a cycle would last until a full garbage collection.
    copies = {match.id: copy(match) for match in by_id.values()}
    for match in by_id.values():
        match.seated = []
    for seat in Seat.objects.filter(match__in=list(by_id)).select_related("player"):
        seat.match = copies[seat.match_id]
        by_id[seat.match_id].seated.append(seat)
    return list(by_id.values())


class Deal(models.Model):
    """Apart from `Match`, so that nothing that lists matches ever holds hidden cards."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    cards = models.JSONField()
    # Once the match is counted, its receipts move here, as pairs of seat and digest.
    packed_receipts = ArrayField(ArrayField(models.BigIntegerField()), null=True, editable=False)


class Move(models.Model):
    pk = models.CompositePrimaryKey("match", "version")
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    version = models.IntegerField()  # The match's version once this move was made.
    data = models.JSONField()


class Receipt(models.Model):
    """An accepted action's id. Apart from `Move`, since a single slap has an id and is no move."""

    pk = models.CompositePrimaryKey("match", "seat", "digest")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.SmallIntegerField()
    digest = models.BigIntegerField()


class Visit(models.Model):
    """How much of a match a player had seen when they last went away."""

    pk = models.CompositePrimaryKey("match", "player")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    version = models.IntegerField()
    seen_at = models.DateTimeField()


class UnseenResult(models.Model):
    """Written with a match's end for each of its people, and deleted once they have seen how it ended."""

    pk = models.CompositePrimaryKey("match", "player")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    # No constraint: a player who is deleted at the wrong moment must not make the last move fail.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_constraint=False, related_name="unseen_results"
    )


class Phrase(models.Model):
    """Kept for moderators."""

    pk = models.CompositePrimaryKey("match", "revision")
    match = models.ForeignKey(Match, models.CASCADE, related_name="phrases", db_index=False)
    revision = models.IntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    phrase = models.CharField(max_length=12)
    at = models.DateTimeField()


class Invitation(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "recipient"], name="one_invitation")]
