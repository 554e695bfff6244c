"""The daily notice of open reports, for the moderators who ask for it."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.moderation.actions import reports
from games.notices import outbox, quiet_hours
from games.notices.message import Message, Written
from games.notices.models import Notice


@transaction.atomic
def send_those_due() -> None:
    now, count = timezone.now(), reports.still_open().count()
    due = Player.objects.filter(
        Q(digest_sent_on=None) | Q(digest_sent_on__lt=now.date()), is_staff=True, wants_digest=True
    )
    for moderator in due if count else ():
        # The conditional update is the claim: of two processes, one sends.
        claim = due.filter(pk=moderator.pk)
        if not quiet_hours.end(moderator, now) and claim.update(digest_sent_on=now.date()):
            outbox.add("open_reports", moderator.channels.all())


def write(notice: Notice, reader: Player) -> Written:
    count = reports.still_open().count()
    title = ngettext("%(count)d report is waiting", "%(count)d reports are waiting", count) % {"count": count}
    return Message(title, title, "/admin/") if count and reader.is_staff else None
