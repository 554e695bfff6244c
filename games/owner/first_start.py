"""The link that makes a site's first administrator."""

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import Player, SiteSettings
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.deeds import Deed

SWITCHES_FOR = {
    "family": {"signups_open": True, "outsiders_need_invitation": True, "guests_open": True},
    "school": {"signups_open": False, "outsiders_need_invitation": True, "guests_open": False},
    "public": {"signups_open": True, "outsiders_need_invitation": False, "guests_open": True},
}


def path() -> str | None:
    token = _token(SiteSettings.current())
    return token and reverse("setup", args=[token])


def take_turn() -> None:
    """Call it in a transaction. Of two who use the link at once, the second waits here, and finds it used."""
    SiteSettings.objects.select_for_update().get_or_create(pk=1)


def require_token(token: str) -> None:
    right = _token(SiteSettings.current())
    if right is None or not constant_time_compare(token, right):
        raise Refusal("not_found", _("This set-up link has been used already, or is not this site's."))


def finish(owner: Player, site_name: str, audience: str) -> None:
    owner.is_staff = owner.is_superuser = True
    owner.save(update_fields=["is_staff", "is_superuser"])
    SiteSettings.objects.update(name=site_name, set_up_at=timezone.now(), **SWITCHES_FOR[audience])
    audit_log.write(owner, Deed.SET_UP, text=audience)


def _token(site_settings: SiteSettings) -> str | None:
    """Made from the site's key, so every process prints the same. Using it changes the next one."""
    if Player.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first-start", str(site_settings.set_up_at), algorithm="sha256").hexdigest()[:32]
