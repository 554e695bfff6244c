"""Whether all is well, in the owner's words, and what to do when it is not."""

import shutil
from datetime import timedelta
from smtplib import SMTPAuthenticationError
from typing import Literal, NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import SiteSettings
from games.lib import network, site_address
from games.lib.time_since import ago
from games.notices import push, service_status
from games.owner import daily_backups

LOW_DISK_BYTES = 1_000_000_000
BACKUP_IS_OLD_AFTER = timedelta(days=2)


class Finding(NamedTuple):
    state: Literal["fine", "problem", "off"]
    words: str
    advice: str = ""
    detail: str = ""  # Another program's words, for whoever is asked to help.


def findings() -> list[Finding]:
    """Problems come first."""
    found = [_address(), _new_matches(), _disk(), _backup(), _mail(), _push()]
    return sorted(filter(None, found), key=lambda each: each.state != "problem")


def _address() -> Finding | None:
    if site_address.public() or not site_address.is_open_to_wifi() or site_address.by_number():
        return None
    advice = (
        _('It runs inside WSL. See "On Windows" in docs/hosting.md.')
        if network.is_hidden_by_wsl()
        else _("Connect this computer to the Wi-Fi, and reload this page.")
    )
    return Finding("problem", _("Other devices cannot reach the site."), advice)


def _new_matches() -> Finding | None:
    if SiteSettings.current().new_matches_open:
        return None
    return Finding("problem", _("No new match can start."), _("Switch them on again in the site's settings."))


def _disk() -> Finding:
    free = shutil.disk_usage(settings.DATA_DIR).free
    words = _("The disk has %(size)s free.") % {"size": filesizeformat(free)}
    if free < LOW_DISK_BYTES:
        return Finding(
            "problem", words, _("Delete something from this computer. On a full disk, play stops.")
        )
    return Finding("fine", words)


def _backup() -> Finding:
    last = daily_backups.status()
    if last.failed_at:
        advice = _(
            "The earlier ones are safe, and the site tries again each hour. Check that the disk has room."
        )
        return Finding("problem", _("The last backup failed."), advice, last.cause)
    if last.worked_at is None:
        return Finding("off", _("There is no backup yet."), _("The site makes one by itself each day."))
    words = _("Last backup, read back and found whole: %(when)s.") % {"when": ago(last.worked_at)}
    if timezone.now() - last.worked_at > BACKUP_IS_OLD_AFTER:
        return Finding("problem", words, _("Leave the site running for a few minutes, or make one below."))
    return Finding("fine", words)


def _mail() -> Finding:
    last = service_status.of("email")
    if not settings.CAN_SEND_MAIL:
        advice = _("Play does not need it. For notices and password resets by email, set SWAPSITE_EMAIL_URL.")
        return Finding("off", _("Email is not set up."), advice)
    if last.failed_at:
        advice = (
            _("The mail server refused the name or the password in SWAPSITE_EMAIL_URL.")
            if service_status.is_caused_by(last, SMTPAuthenticationError)
            else _("Check the internet connection, SWAPSITE_EMAIL_URL and SWAPSITE_EMAIL_FROM.")
        )
        return Finding("problem", _("Email does not get through."), advice, last.cause)
    if last.worked_at is None:
        return Finding("off", _("No email has been sent yet."))
    return Finding("fine", _("Email last got through: %(when)s.") % {"when": ago(last.worked_at)})


def _push() -> Finding:
    last = service_status.of("push")
    if last.failed_at:
        advice = (
            _("Check the internet connection, and this computer's clock.")
            if push.contact()
            else _(
                "Push services want someone to write to. Put your email address on your page under Players."
            )
        )
        return Finding("problem", _("Pop-up notices do not get through."), advice, last.cause)
    if last.worked_at:
        return Finding(
            "fine", _("A pop-up notice last got through: %(when)s.") % {"when": ago(last.worked_at)}
        )
    advice = "" if site_address.has_https() else _("Other devices can get them only from an https address.")
    return Finding("off", _("No pop-up notice has been sent yet."), advice)
