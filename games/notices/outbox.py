"""Stores each message with the change that it tells of, and sends it later, so that nobody waits for it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone, translation

from games.accounts.models import Player
from games.lib import bidi, hooks
from games.notices import email, push, service_status
from games.notices.message import FOR_PLAYER, Message, Refused, Undelivered, Unreachable, Written
from games.notices.models import Channel, Notice

logger = logging.getLogger(__name__)

ANY_DUE = "SELECT 1 FROM notices_notice WHERE due_at <= %(now)s LIMIT 1"
LONGEST_SENDING = timedelta(minutes=2)
FIRST_RETRY, MOST_FAILURES = (
    timedelta(seconds=2),
    14,
)  # Then twice as long each time: about nine hours in all.


def add(kind: str, channels: Iterable[Channel], **about: object) -> None:
    """The kind's writer makes the words when the notice is due, if it is still news then."""
    Notice.objects.bulk_create(
        Notice(kind=kind, about=about, player_id=channel.player_id, channel=channel) for channel in channels
    )


def add_mail(address: str, subject: str, body: str, player: Player | None) -> None:
    """For mail about an account, such as a link that resets its password."""
    Notice.objects.create(
        kind="mail", about={"address": address, "subject": subject, "body": body}, player=player
    )


def look_again_at_those_held(player: Player) -> None:
    """For when their quiet hours have changed."""
    player.unsent_notices.filter(is_held=True).update(due_at=timezone.now())


def send_next() -> bool:
    """False when nothing is due."""
    notice = _claim_next()
    if notice is None:
        return False
    is_held = False
    try:
        again_at = _send(notice)
        is_held = again_at is not None
    except Unreachable:
        again_at = None
    except Undelivered as error:  # Whatever a mail or push server does, the answer is to try later.
        notice.failures += 1
        again_at = _next_try(error.__cause__, notice.failures)
    stored = Notice.objects.filter(pk=notice.pk)
    if again_at:
        stored.update(due_at=again_at, failures=notice.failures, is_held=is_held)
    else:
        stored.delete()
    return True


def deliver(channel: Channel, message: Message) -> None:
    """At once, and with no second try. A channel that leads nowhere any more is deleted."""
    # A browser may have several players, so the link and a pop-up's title say whose notice this is.
    message = message._replace(path=f"{message.path}?{FOR_PLAYER}={channel.player_id}")
    if channel.kind == "push":
        name = bidi.isolate_if_needed(channel.player.shown_name)
        message = message._replace(title=f"{name}: {message.title}")
    try:
        with _noting_how_it_went(channel.kind):
            (email if channel.kind == "email" else push).send(channel, message)
    except Unreachable:
        channel.delete()
        raise


@transaction.atomic
def _claim_next() -> Notice | None:
    """Putting it off keeps other processes from sending it too, with no lock held for a slow server."""
    due = Notice.objects.filter(due_at__lte=timezone.now()).select_for_update(skip_locked=True)
    # Someone is sitting in front of the page that promised an account's mail, so that goes first.
    if notice := due.filter(channel=None).order_by("due_at").first() or due.order_by("due_at").first():
        Notice.objects.filter(pk=notice.pk).update(due_at=timezone.now() + LONGEST_SENDING, is_held=False)
    return notice


def _send(notice: Notice) -> datetime | None:
    """Gives the time to come back to it, if it has to wait."""
    if notice.channel_id is None:
        with _noting_how_it_went("email"):
            EmailMessage(notice.about["subject"], notice.about["body"], to=[notice.about["address"]]).send()
        return None
    channel = Channel.objects.filter(pk=notice.channel_id).select_related("player").first()
    if channel is None or not channel.player.is_active or (channel.login_id and channel.player.is_barred):
        return None
    if notice.pointless_at and notice.pointless_at <= timezone.now():
        return None
    with translation.override(channel.player.language or channel.language):
        written: Written = hooks.wired_to("NOTICE_WRITERS")[notice.kind](notice, channel.player)
        if not isinstance(written, Message):
            return written
        deliver(channel, written._replace(pointless_at=notice.pointless_at))
    return None


@contextmanager
def _noting_how_it_went(service: str) -> Iterator[None]:
    """For the log and the owner's page."""
    try:
        yield
    except Unreachable:
        raise
    except Exception as error:
        logger.warning("Could not send a notice by %s: %s", service, service_status.cause_of(error))
        service_status.note_failure(service, service_status.cause_of(error))
        raise Undelivered from error
    service_status.note_success(service)


def _next_try(error: BaseException | None, failures: int) -> datetime | None:
    if failures > MOST_FAILURES or (isinstance(error, Refused) and not error.is_worth_retrying):
        return None
    again_at = timezone.now() + FIRST_RETRY * (1 << failures - 1)
    return max(again_at, error.retry_at or again_at) if isinstance(error, Refused) else again_at
