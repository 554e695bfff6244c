"""The daily notice of open reports, for the moderators who ask for it."""

import logging

from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.matches.notices import mail, push, quiet_hours
from games.matches.notices.message import Message
from games.moderation import reports

logger = logging.getLogger(__name__)


def send_those_due() -> None:
    now, count = timezone.now(), reports.still_open().count()
    due = Player.objects.filter(
        Q(digest_sent_on=None) | Q(digest_sent_on__lt=now.date()), is_staff=True, wants_digest=True
    )
    for moderator in due if count else ():
        # The conditional update is the claim: of two processes, one sends.
        if quiet_hours.end(moderator, now) or not due.filter(pk=moderator.pk).update(
            digest_sent_on=now.date()
        ):
            continue
        for channel in moderator.channels.all():
            with translation.override(moderator.language or channel.language):
                title = ngettext("%(count)d report is waiting", "%(count)d reports are waiting", count) % {
                    "count": count
                }
                try:
                    (mail if channel.kind == "email" else push).send(
                        channel, Message(title, title, "/admin/")
                    )
                except Exception as error:  # Tomorrow's will try again.
                    logger.warning(
                        "Could not send the daily notice by %s: %s", channel.kind, type(error).__name__
                    )
