"""What proves who a player is."""

from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models.players import Player


class Token(models.Model):
    """A bearer token. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(_("what it is for"), max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Session(AbstractBaseSession):
    # No constraint: a request that is under way when its player is deleted may still save its session.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, db_constraint=False, related_name="sessions"
    )
    # A browser has a session for each of its players. See `games.accounts.devices`.
    device = models.CharField(max_length=32, db_default="", db_index=True)
    is_parked = models.BooleanField(db_default=False)  # Another player has the browser just now.


class GuestLoginLink(models.Model):
    """A guest's one-use link to another device."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "accounts_pass"  # Backups hold this name.


class GuestCode(models.Model):
    """A guest's consent to join a group: whichever adult types the code may take them in."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="guest_code")
    session = models.ForeignKey(Session, models.CASCADE, related_name="+")  # It stays logged in.
    code = models.CharField(max_length=8, unique=True)
    expires_at = models.DateTimeField()
