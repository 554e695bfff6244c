from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts import avatars, names

NAME_TAKEN = _("Someone has that name already. Try another.")
THEMES = [("", _("Like my device")), ("light", _("Light")), ("dark", _("Dark"))]


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key(username or ""))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=name, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(name, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    """An account or a guest."""

    name = models.CharField(_("name"), max_length=names.MAX_LENGTH, unique=True, validators=[names.validate])
    name_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(_("email address"), blank=True)
    avatar = models.CharField(_("animal"), max_length=12, choices=avatars.ANIMALS)
    is_guest = models.BooleanField(default=False, editable=False)
    is_active = models.BooleanField(default=True, help_text="Only an active player can log in.")
    is_staff = models.BooleanField(default=False, help_text="Staff can open this admin site.")
    language = models.CharField(_("language"), max_length=8, blank=True)
    theme = models.CharField(_("colours"), max_length=5, blank=True, choices=THEMES)
    sound = models.BooleanField(_("sounds and vibration"), default=True)
    hears_phrases = models.BooleanField(_("show what others say"), default=True)
    slap_for_me = models.BooleanField(
        _("slap for me"),
        default=False,
        help_text=_("You are not timed, and lose your fair share of slaps by lot."),
    )
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    quiet_from = models.PositiveSmallIntegerField(_("no notices from"), default=21)
    quiet_until = models.PositiveSmallIntegerField(_("until"), default=7)
    date_joined = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = names.tidy(self.name)
        self.name_key = names.key(self.name)
        self.avatar = self.avatar or avatars.for_name(self.name)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self.name_is_taken():
            raise ValidationError({"name": ValidationError(NAME_TAKEN, code="name_taken")})

    def name_is_taken(self) -> bool:
        return Player.objects.filter(name_key=names.key(self.name)).exclude(pk=self.pk).exists()


class Token(models.Model):
    """A bearer token. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a token of {self.player}"
