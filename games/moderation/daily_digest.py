"""The daily notice of what waits in an adult's inbox."""

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.accounts import viewers
from games.accounts.models import Player
from games.groups.models import Role
from games.moderation import inbox
from games.notices import outbox, quiet_hours
from games.notices.message import Message, Written
from games.notices.models import Notice


def send_those_due() -> None:
    now = timezone.now()
    due = Player.objects.filter(Q(digest_sent_on=None) | Q(digest_sent_on__lt=now.date()), wants_digest=True)
    adults = due.filter(Q(is_staff=True) | Q(memberships__role=Role.MANAGER), channels__isnull=False)
    for adult in viewers.of_each(set(adults.values_list("pk", flat=True))):
        if not quiet_hours.end(adult.player, now) and inbox.of(adult).size:
            with transaction.atomic():
                # The conditional update is the claim: of two processes, one sends.
                if due.filter(pk=adult.pk).update(digest_sent_on=now.date()):
                    outbox.add("open_reports", adult.player.channels.all())


def write(notice: Notice, reader: Player) -> Written:
    found = inbox.of(viewers.of(reader))
    return Message(found.in_words, found.in_words, reverse("inbox")) if found.size else None
