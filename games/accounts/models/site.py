"""What is stored about the site itself."""

from django.db import DEFAULT_DB_ALIAS, models
from django.utils.translation import gettext_lazy as _

from games.lib import database


class SiteSettings(models.Model):
    """The owner's switches. There is one row, or none while all are as they come."""

    name = models.CharField(_("The site's name"), max_length=40, blank=True, db_default="", default="")
    announcement = models.CharField(
        _("Announcement"),
        max_length=300,
        blank=True,
        help_text=_("Everyone sees it at once, at the tables too."),
    )
    new_matches_open = models.BooleanField(
        _("New matches can start"),
        default=True,
        help_text=_("Switch off before maintenance. Running matches go on."),
    )
    signups_open = models.BooleanField(
        _("People can sign up"),
        default=True,
        help_text=_("Your invitation link works anyway, and a group's adults can add children."),
    )
    outsiders_need_invitation = models.BooleanField(
        _("From the internet, people need a login, a link or a code"),
        db_default=False,
        default=False,
    )
    guests_open = models.BooleanField(
        _("People can play with just a name"),
        default=True,
        help_text=_("Those who are guests already can play on."),
    )
    lobby_open = models.BooleanField(
        _("Strangers can meet at public tables"), default=True, help_text=_("Groups keep their own.")
    )
    wifi_open = models.BooleanField(db_default=False, default=False, editable=False)
    tunnel_address = models.CharField(max_length=200, db_default="", default="", editable=False)
    # Whether the first other device came by the site's "name" or by its "number".
    first_arrival = models.CharField(max_length=6, db_default="", default="", editable=False)
    has_arrived = models.BooleanField(db_default=False, default=False, editable=False)  # Since it was opened.
    closed_address = models.CharField(
        max_length=200, db_default="", default="", editable=False
    )  # A tunnel's.
    set_up_at = models.DateTimeField(null=True, editable=False)  # When the set-up link was last used.

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        """Every page asks."""
        columns = ", ".join(field.attname for field in cls._meta.concrete_fields)
        for row in database.query(f"SELECT {columns} FROM accounts_sitesettings", {}):
            return cls.from_db(DEFAULT_DB_ALIAS, columns.split(", "), row)
        return cls()


class SignupInvitation(models.Model):
    """A link from the owner, with which anyone can make an account until it expires or is withdrawn."""

    token = models.CharField(max_length=32, unique=True)
    expires_at = models.DateTimeField()
