"""Sends the notices that are due. It runs on a thread of its own, so no move ever waits for it."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.accounts import service_status, viewers
from games.lib import bidi, retries
from games.matches import access
from games.matches.models import Visit
from games.matches.models.notifications import Notice, NotificationChannel
from games.matches.notifications import email, push, quiet_hours
from games.matches.notifications.message import FOR_PLAYER, Message, Refused, Unreachable

logger = logging.getLogger(__name__)

ANY_DUE = "SELECT 1 FROM matches_notice WHERE due_at <= %(now)s LIMIT 1"
SHORTEST_VISIT = timedelta(seconds=3)  # A hidden tab leaves sooner than this when its match turns async.
LOOK_AGAIN = timedelta(seconds=5)

IsWatching = Callable[[str, int], bool]


def send_next(is_watching: IsWatching) -> bool:
    """False when nothing is due. The row stays locked meanwhile, so no other process sends it too."""
    with transaction.atomic():
        now = timezone.now()
        due = Notice.objects.filter(due_at__lte=now).select_related("match").order_by("due_at")
        notice = due.select_for_update(skip_locked=True, of=["self"]).first()
        if notice is None:
            return False
        if again_at := _deal_with(notice, now, is_watching):
            notice.due_at = again_at
            notice.save(update_fields=["due_at", "failures"])
        else:
            notice.delete()
    return True


def send(channel: NotificationChannel, message: Message) -> None:
    """How it went is kept for the owner's page. A channel that leads nowhere any more is deleted."""
    # A browser may have several players, so the link and a pop-up's title say whose notice this is.
    message = message._replace(path=f"{message.path}?{FOR_PLAYER}={channel.player_id}")
    if channel.kind == "push":
        name = bidi.isolate_if_needed(channel.player.shown_name)
        message = message._replace(title=f"{name}: {message.title}")
    try:
        (email if channel.kind == "email" else push).send(channel, message)
    except Unreachable:
        channel.delete()
        raise
    except Exception as error:
        service_status.note_failure(channel.kind, service_status.cause_of(error))
        raise
    service_status.note_success(channel.kind)


def _deal_with(notice: Notice, now: datetime, is_watching: IsWatching) -> datetime | None:
    """When to come back to it, if at all."""
    channel = NotificationChannel.objects.filter(pk=notice.channel_id).select_related("player").first()
    if channel is None or not channel.player.is_active or not _is_still_news(notice, channel, now):
        return None
    if not notice.join_request:  # Someone who is waiting to be let in cannot wait for the morning.
        if is_watching(notice.match_id, channel.player_id):
            return now + LOOK_AGAIN
        if morning := quiet_hours.end(channel.player, now):
            return morning
    try:
        with translation.override(channel.player.language or channel.language):
            send(channel, _message(notice, channel)._replace(pointless_at=notice.pointless_at))
    except Unreachable:
        return None
    except Exception as error:  # Whatever a mail or push server does, the answer is to try later.
        logger.warning("Could not send a notice by %s: %s", channel.kind, service_status.cause_of(error))
        notice.failures += 1
        return _next_try(error, notice.failures)
    return None


def _next_try(error: Exception, failures: int) -> datetime | None:
    again_at = retries.next_try(failures)
    if again_at is None or not isinstance(error, Refused):
        return again_at
    return max(again_at, error.retry_at or again_at) if error.is_worth_retrying else None


def _is_still_news(notice: Notice, channel: NotificationChannel, now: datetime) -> bool:
    match, reader = notice.match, viewers.of(channel.player)
    if notice.join_request:
        return not notice.join_request.is_refused and reader.manages(notice.join_request.group_id)
    if channel.login and channel.player.is_barred:
        return False
    if not access.visible_matches(reader).filter(pk=match.pk).exists():
        return False
    if notice.is_result:
        return channel.player.unseen_results.filter(match=match).exists()
    if match.status != "playing" or match.waiting_since != notice.turn_began_at:
        return False
    if notice.pointless_at and notice.pointless_at <= now:
        return False
    has_seen = Visit.objects.filter(
        match=match,
        player=channel.player,
        version__gte=match.version,
        seen_at__gte=notice.turn_began_at + SHORTEST_VISIT,
    )
    return notice.is_reminder or not has_seen.exists()


def _message(notice: Notice, channel: NotificationChannel) -> Message:
    if asking := notice.join_request:
        names = {"name": asking.player.name, "group": asking.group.name}
        body = _("%(name)s wants to play with %(group)s.") % {
            key: bidi.isolate_if_needed(name) for key, name in names.items()
        }
        return Message(_("Let them in?"), body, asking.group.get_absolute_url())
    others = notice.match.seats.exclude(player=channel.player).select_related("player")
    values = {
        "name": bidi.isolate_if_needed(channel.player.shown_name),
        "others": ", ".join(bidi.isolate_if_needed(seat.name) for seat in others),
    }
    if notice.is_result:
        body = _("%(name)s, your match against %(others)s has ended. Come and see how!") % values
        return Message(_("Your SWAP! match has ended"), body, notice.match.get_absolute_url())
    deadline = notice.turn_began_at + timedelta(seconds=notice.match.async_turn_seconds or 0)
    is_nearly_over = notice.is_reminder and timezone.now() < deadline
    title = _("Your turn in SWAP! is nearly over") if is_nearly_over else _("Your turn in SWAP!")
    body = _("%(name)s, it is your turn against %(others)s.") % values
    if is_nearly_over:
        body += " " + _("Time left: %(time)s.") % {"time": timeuntil(deadline, depth=1)}
    return Message(title, body, notice.match.get_absolute_url())
