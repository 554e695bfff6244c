"""Account mail is stored with the change that it tells of, and sent later. No request waits for it."""

import logging
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone

from games.accounts import service_status
from games.accounts.models import OutgoingMail, Player
from games.lib import retries

logger = logging.getLogger(__name__)

ANY_DUE = "SELECT 1 FROM accounts_outgoingmail WHERE due_at <= %(now)s LIMIT 1"
LONGEST_SENDING = timedelta(minutes=2)


def add(message: EmailMessage, player: Player | None) -> None:
    for address in message.to:
        OutgoingMail.objects.create(
            player=player, address=address, subject=str(message.subject), body=str(message.body)
        )


def send_next() -> bool:
    """False when nothing is due."""
    with transaction.atomic():
        due = OutgoingMail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        mail = due.select_for_update(skip_locked=True).first()
        if mail is None:
            return False
        # So that no other process sends it meanwhile, and no lock is held for the mail server.
        stored = OutgoingMail.objects.filter(pk=mail.pk)
        stored.update(due_at=timezone.now() + LONGEST_SENDING)
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.address]).send()
    except Exception as error:  # Whatever a mail server does, the answer is to try later.
        logger.warning("Could not send an account's email: %s", service_status.cause_of(error))
        service_status.note_failure("email", service_status.cause_of(error))
        if again_at := retries.next_try(mail.failures + 1):
            stored.update(due_at=again_at, failures=mail.failures + 1)
            return True
    else:
        service_status.note_success("email")
    stored.delete()
    return True
