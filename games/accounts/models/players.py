import secrets
from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Coalesce, Collate, NullIf
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts import avatars, names, player_changes
from games.lib import alphabets, database

NAME_TAKEN = _("Someone has that name already. Try another.")
THEMES = [("", _("Like my device")), ("light", _("Light")), ("dark", _("Dark"))]
BOT_SPEEDS = {1100: _("Slow"), 450: _("Normal"), 200: _("Fast")}  # By a bot's pause, in ms.


def by_shown_name(prefix: str = "") -> Collate:
    """Orders a group's children as their list shows them."""
    return alphabets.in_order(Coalesce(NullIf(f"{prefix}name_in_group", Value("")), f"{prefix}name"))


def with_name_like(typed: str, prefix: str = "") -> Q:
    """Any part of either name, whatever its case or accents. For those who may know both names."""
    fields = (f"{prefix}{each}__plain__contains" for each in ("name", "name_in_group"))
    return Q(*((field, names.as_query(typed)) for field in fields), _connector=Q.OR)


class PlayerManager(BaseUserManager["Player"]):
    def named(self, typed: str) -> "Player | None":
        """By login name. Of two old names that now count as the same, each finds its own player."""
        typed = typed.replace("\0", "")
        key = names.key(typed)
        found = self.filter(Q(name_key=key) | Q(caseless_key=names.caseless_key(typed)))
        return min(found, key=lambda each: (each.name_key != key, each.pk), default=None)

    def answering_to(self, typed: str) -> "Player | None":
        """As `named`, or else the only player whose name differs from this in its accents alone."""
        if player := self.named(typed):
            return player
        alike = list(self.filter(name__plain=names.as_query(typed))[:2])
        return alike[0] if len(alike) == 1 else None

    def known_as(self, typed: str, groups: Collection[int]) -> "Player | None":
        """By the name that a member of these groups sees: one of their children comes before a stranger."""
        key = names.caseless_key(typed)
        children = self.filter(managed_by__in=groups).order_by("pk")
        found = (each for each in children if names.caseless_key(each.shown_name) == key)
        alike = children.filter(name_in_group__plain=names.as_query(typed)).exclude(name_in_group="")
        return next(found, None) or self.named(typed) or alike.first() or self.answering_to(typed)

    def get_by_natural_key(self, username: str | None) -> "Player":
        """A name that was taken away logs in until the new one is read. On a child's card, it goes on."""
        name = username or ""
        found = self.answering_to(name)
        if found and found.name_key == names.key(name):
            return found
        still_holds = Q(has_sanction_to_read=True) | Q(has_news=True) | Q(managed_by__isnull=False)
        renamed = self.filter(still_holds, retired_name=names.digest(name)).first()
        if player := renamed or found:
            return player
        raise Player.DoesNotExist

    def free_name_like(self, name: str, but: int | None = None) -> str:
        """The name itself, or else with a number. `but` is a player whose own name does not count."""
        numbers = chain(range(2, 12), iter(lambda: secrets.randbelow(100_000), None))
        for each in chain([name], (names.numbered(name, number) for number in numbers)):
            key, skeleton = names.likenesses(each)
            is_like = (Q(caseless_key=key) | Q(skeleton=skeleton)) & ~Q(pk=but)
            if not self.filter(is_like | Q(retired_name=names.digest(each))).exists():
                return each
        raise AssertionError("The numbers never run out.")

    def locked(self, pk: int) -> "Player":
        """Read afresh, and locked until the transaction ends."""
        return self.select_for_update(no_key=True).get(pk=pk)

    def keep_from_deletion(self, players: Collection[int]) -> set[int]:
        """Until the transaction ends. It gives those that are still there."""
        statement = "SELECT id FROM accounts_player WHERE id = ANY(%(ids)s) ORDER BY id FOR KEY SHARE"
        return {each for (each,) in database.query(statement, {"ids": list(players)})}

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
    caseless_key = models.TextField(db_index=True, db_default="", editable=False)
    skeleton = models.TextField(db_index=True, editable=False)
    # What a managed child's group calls them. `name` is their login, and is unique on the whole site.
    name_in_group = models.CharField(
        max_length=names.MAX_LENGTH, blank=True, db_default="", default="", editable=False
    )
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    managed_by = models.ForeignKey(
        "groups.Group", models.PROTECT, null=True, editable=False, related_name="children"
    )
    email = models.EmailField(_("email address"), blank=True)
    avatar = models.CharField(_("face"), max_length=32)  # An `avatars.Face`.
    # Prizes from the journey. Empty for the usual ones.
    card_back = models.CharField(max_length=12, blank=True, db_default="", default="", editable=False)
    table_color = models.CharField(max_length=12, blank=True, db_default="", default="", editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    # A visitor who became a guest on a site that is closed to guests. Outside a group they meet nobody.
    needs_a_group = models.BooleanField(db_default=False, default=False, editable=False)
    is_active = models.BooleanField(default=True, help_text="Only an active player can log in.")
    is_staff = models.BooleanField(default=False, help_text="Staff can open this admin site.")
    language = models.CharField(_("language"), max_length=8, blank=True)
    theme = models.CharField(_("colours"), max_length=5, blank=True, choices=THEMES)
    sound = models.BooleanField(_("sounds and vibration"), default=True)
    hears_phrases = models.BooleanField(_("show what others say"), default=True)
    slap_for_me = models.BooleanField(
        _("slap for me"),
        default=False,
        help_text=_("You do not race. Luck decides if you take the card."),
    )
    is_little = models.BooleanField(
        _("little player"),
        db_default=False,
        default=False,
        help_text=_("For a child who cannot read yet: larger cards, no clock, a voice and suggestions."),
    )
    has_large_print = models.BooleanField(_("large print"), db_default=False, default=False)
    has_high_contrast = models.BooleanField(_("high contrast"), db_default=False, default=False)
    # Only the adults of a child's group set these.
    has_more_time = models.BooleanField(db_default=False, default=False, editable=False)
    has_head_start = models.BooleanField(db_default=False, default=False, editable=False)
    uses_one_switch = models.BooleanField(db_default=False, default=False, editable=False)
    bot_delay_ms = models.SmallIntegerField(db_default=450, default=450)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    quiet_from = models.PositiveSmallIntegerField(_("no notices from"), default=21)
    quiet_until = models.PositiveSmallIntegerField(_("until"), default=7)
    # Moderation keeps these in step with the player's sanctions and reports.
    barred_until = models.DateTimeField(null=True, editable=False)
    muted_until = models.DateTimeField(null=True, editable=False)
    has_sanction_to_read = models.BooleanField(default=False, editable=False)
    has_news = models.BooleanField(default=False, editable=False)
    retired_name = models.CharField(max_length=64, blank=True, editable=False, db_index=True)  # A hash.
    wants_digest = models.BooleanField(_("Tell me once a day if something waits in my inbox"), default=True)
    digest_sent_on = models.DateField(null=True, editable=False)
    date_joined = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        indexes = [models.Index(alphabets.Plain("name"), name="player_plain_name")]

    def __str__(self) -> str:
        return self.name if self.shown_name == self.name else f"{self.shown_name} ({self.name})"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._keeps_its_key():
            self.name = names.tidy(self.name)
        self.name_key = names.key(self.name)
        self.caseless_key, self.skeleton = names.likenesses(self.name)
        self.avatar = self.avatar or avatars.for_name(self.name)
        is_known = self.pk is not None
        super().save(*args, **kwargs)
        if is_known:
            player_changes.announce(self.pk)

    @classmethod
    def normalize_username(cls, username: Any) -> str:
        return names.tidy(username)

    @property
    def shown_name(self) -> str:
        """For the player, their group and moderators. Anyone else sees `name`."""
        return self.name_in_group or self.name

    def name_at(self, group: int | None) -> str:
        """At a table of that group, or of none."""
        return self.shown_name if group == self.managed_by_id else self.name

    @property
    def is_child(self) -> bool:
        return self.managed_by_id is not None

    @property
    def is_barred(self) -> bool:
        return self.barred_until is not None and self.barred_until > timezone.now()

    @property
    def has_own_account(self) -> bool:
        return not (self.is_guest or self.is_child)

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and self._as_stored(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(raw_password and self._as_stored(raw_password))

    def _as_stored(self, password: str) -> str:
        """Spaces count for nothing in a child's, so that a card's nine digits may be typed in groups."""
        return "".join(password.split()) if self.is_child else password

    def accepts_login(self, password_digest: str) -> bool:
        """Whether a login that was made with that password still holds. A guest has none to change."""
        return self.is_guest or secrets.compare_digest(password_digest, self.get_session_auth_hash())

    def avoided(self) -> set[int]:
        """Those whom this player blocks, who block them, or from whom an adult keeps them apart."""
        return avoided_by([self.pk])[self.pk]

    def clean(self) -> None:
        super().clean()
        try:
            self._check_name_is_free()
        except ValidationError as error:
            raise ValidationError({"name": error}) from None

    def check_name(self) -> None:
        """For a name that someone chooses for themselves."""
        names.validate_chosen(self.name)
        self._check_name_is_free()

    def _keeps_its_key(self) -> bool:
        return names.key(self.name) == self.name_key

    def _check_name_is_free(self) -> None:
        if self._keeps_its_key() and names.skeleton(self.name) == self.skeleton:
            return  # It is theirs already, even if it now counts as the same as someone else's.
        others, (key, skeleton) = Player.objects.exclude(pk=self.pk), names.likenesses(self.name)
        is_a_classmates = self.managed_by is not None and self.managed_by.names_in_use(self.pk).has(self.name)
        if is_a_classmates or others.filter(caseless_key=key).exists():
            raise ValidationError(NAME_TAKEN, code="name_taken")
        if Player.objects.filter(retired_name=names.digest(self.name)).exists():
            raise ValidationError(_("That name is not allowed here."), code="invalid")
        if others.filter(skeleton=skeleton).exists():
            raise ValidationError(_("That looks too much like someone else's name."), code="name_taken")


class Block(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]


class Separation(models.Model):
    """Two children whom their adult keeps apart. It acts like a block, which neither of them can lift."""

    first = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)  # The lower id.
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_separation")]


def avoided_by(players: Collection[int]) -> dict[int, set[int]]:
    """Those whom each of these players must not sit with. Every taking of a seat asks."""
    statement = """
        SELECT blocker_id, blocked_id FROM accounts_block
        WHERE blocker_id = ANY(%(ids)s::bigint[]) OR blocked_id = ANY(%(ids)s::bigint[])
        UNION ALL SELECT first_id, second_id FROM accounts_separation
        WHERE first_id = ANY(%(ids)s::bigint[]) OR second_id = ANY(%(ids)s::bigint[])"""
    avoided: dict[int, set[int]] = defaultdict(set)
    for one, other in database.query(statement, {"ids": list(players)}):
        avoided[one].add(other)
        avoided[other].add(one)
    return avoided
