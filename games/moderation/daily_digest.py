"""The daily notice of open reports, for the moderators who ask for it."""

import logging

from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import ngettext

from games.accounts import service_status
from games.accounts.models import Player
from games.matches.models.notifications import NotificationChannel
from games.matches.notifications import outbox, quiet_hours
from games.matches.notifications.message import Message
from games.moderation import reports

logger = logging.getLogger(__name__)


def send_those_due() -> None:
    now, count = timezone.now(), reports.still_open().count()
    due = Player.objects.filter(
        Q(digest_sent_on=None) | Q(digest_sent_on__lt=now.date()), is_staff=True, wants_digest=True
    )
    for moderator in due if count else ():
        # The conditional update is the claim: of two processes, one sends.
        claim = due.filter(pk=moderator.pk)
        if not quiet_hours.end(moderator, now) and claim.update(digest_sent_on=now.date()):
            for channel in moderator.channels.all():
                with translation.override(moderator.language or channel.language):
                    _send(channel, count)


def _send(channel: NotificationChannel, count: int) -> None:
    title = ngettext("%(count)d report is waiting", "%(count)d reports are waiting", count) % {"count": count}
    try:
        outbox.send(channel, Message(title, title, "/admin/"))
    except Exception as error:  # Tomorrow's will try again.
        logger.warning(
            "Could not send the daily notice by %s: %s", channel.kind, service_status.cause_of(error)
        )
