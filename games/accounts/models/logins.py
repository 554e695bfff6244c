"""What proves who a player is."""

import secrets
from datetime import timedelta

from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models.players import Player

GUESTS_CAN_RETURN_FOR = timedelta(days=30)


class Token(models.Model):
    """A bearer token. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(_("what it is for"), max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Session(AbstractBaseSession):
    """The login that points to it says who is current at its browser."""


def new_device_key() -> str:
    return secrets.token_hex(16)


class Device(models.Model):
    """A browser at which someone has logged in."""

    key = models.CharField(primary_key=True, max_length=32, default=new_device_key)  # Its cookie.
    kind = models.CharField(max_length=40, blank=True)  # Such as "iPad, Safari".
    used_at = models.DateTimeField(default=timezone.now)  # To within a day.


class Login(models.Model):
    """A player on a device. It outlasts their logout, so that the device still knows them."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="logins", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="logins")
    # Set only while they are the device's current player. So losing a session never loses a player.
    session = models.OneToOneField(Session, models.SET_NULL, null=True)
    password_digest = models.CharField(max_length=128)  # A new password no longer matches it.
    logged_in_at = models.DateTimeField(default=timezone.now)
    switched_to_at = models.DateTimeField(null=True)  # When they last became the current player.
    password_given_at = models.DateTimeField(null=True)  # Null if they became current without it.
    logged_out_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "player"], name="one_login")]

    @property
    def is_live(self) -> bool:
        return self.logged_out_at is None and self.player.accepts_login(self.password_digest)


class LoginLink(models.Model):
    """A one-use link that logs a guest or a managed child in at another device."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    # The child's group when it was made, so that it stops working if they are taken into another.
    group = models.BigIntegerField(null=True)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
