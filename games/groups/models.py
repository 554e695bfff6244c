from datetime import date, datetime, timedelta

from django.conf import settings
from django.contrib.postgres.functions import RandomUUID
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from games.accounts import names
from games.accounts.models import Player
from games.lib import random_tokens

TERMS_BEGIN_IN = (1, 5, 9)  # The months, until an adult says when the group's term began.
DELETION_CAN_BE_UNDONE_FOR = timedelta(days=30)


class Group(models.Model):
    name = models.CharField(
        _("Name of the family or class"), max_length=60, validators=[names.validate_group_name]
    )
    term_began_on = models.DateField(null=True, editable=False)  # For its leaderboard, if an adult has said.
    is_family = models.BooleanField(_("This is a family, not a class"), db_default=False, default=False)
    table_key = models.UUIDField(unique=True, editable=False, db_default=RandomUUID())  # A family's link.
    archived_at = models.DateTimeField(null=True, editable=False)  # Its children cannot log in.
    deleted_at = models.DateTimeField(null=True, editable=False)  # It is archived too, until it is erased.

    class Meta:
        verbose_name = "family or class"
        verbose_name_plural = "families and classes"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/groups/{self.pk}/"

    @property
    def erased_at(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + DELETION_CAN_BE_UNDONE_FOR

    def term_of(self, day: date) -> date:
        """When the term began that the day is in."""
        if self.term_began_on and self.term_began_on <= day:
            return self.term_began_on
        return day.replace(month=max(month for month in TERMS_BEGIN_IN if month <= day.month), day=1)

    def managers(self) -> models.QuerySet[Player]:
        return Player.objects.filter(memberships__group=self, memberships__role=Role.MANAGER)

    def names_in_use(self, but: int | None = None) -> names.NameSet:
        """Every member's, as the group knows them."""
        members = self.memberships.exclude(player=but).values_list("player__name_in_group", "player__name")
        return names.NameSet(in_group or login for in_group, login in members)


class Role(models.TextChoices):
    MANAGER = "manager", _("Looks after the group")
    ADULT = "adult", _("Plays")
    CHILD = "child", _("Child")


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=7, choices=Role)
    news_read_at = models.DateTimeField(db_default=Now())  # Of what others have done to the group's children.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_membership")]


class JoiningLink(models.Model):
    """Lets adults in, until it is deleted."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="links")
    role = models.CharField(max_length=7, choices=Role)
    token = models.CharField(max_length=32, unique=True, default=random_tokens.new)


class GuestCode(models.Model):
    """A guest's consent to join a group: whichever adult types the code may take them in."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="guest_code"
    )
    device = models.ForeignKey(
        "accounts.Device", models.CASCADE, related_name="+"
    )  # They stay logged in there.
    code = models.CharField(max_length=8, unique=True)
    expires_at = models.DateTimeField()
