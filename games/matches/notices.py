"""The words of the notices about a match, written when they are due. `domain.notice_schedule` says when."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.models import Player
from games.lib import bidi
from games.matches import access
from games.matches.models import JoinRequest, Match, Visit
from games.matches.runtime import live_tables
from games.notices import quiet_hours
from games.notices.message import Message, Written
from games.notices.models import Notice

SHORTEST_VISIT = timedelta(seconds=3)  # A hidden tab leaves sooner than this when its match turns async.
LOOK_AGAIN = timedelta(seconds=5)


def of_a_turn(notice: Notice, reader: Player) -> Written:
    """For its reminder too."""
    match, began_at = _match_of(notice, reader), datetime.fromisoformat(notice.about["turn_began_at"])
    if match is None or match.status != "playing" or match.waiting_since != began_at:
        return None
    visits = Visit.objects.filter(match=match, player=reader, version__gte=match.version)
    if notice.kind == "turn" and visits.filter(seen_at__gte=began_at + SHORTEST_VISIT).exists():
        return None
    deadline = began_at + timedelta(seconds=match.async_turn_seconds or 0)
    is_nearly_over = notice.kind == "reminder" and timezone.now() < deadline
    title = _("Your turn in SWAP! is nearly over") if is_nearly_over else _("Your turn in SWAP!")
    body = _("%(name)s, it is your turn against %(others)s.") % _names(match, reader)
    if is_nearly_over:
        body += " " + _("Time left: %(time)s.") % {"time": timeuntil(deadline, depth=1)}
    return _wait_until(match, reader) or Message(title, body, match.get_absolute_url())


def of_a_result(notice: Notice, reader: Player) -> Written:
    match = _match_of(notice, reader)
    if match is None or not reader.unseen_results.filter(match=match).exists():
        return None
    body = _("%(name)s, your match against %(others)s has ended. Come and see how!") % _names(match, reader)
    return _wait_until(match, reader) or Message(
        _("Your SWAP! match has ended"), body, match.get_absolute_url()
    )


def of_a_join_request(notice: Notice, reader: Player) -> Written:
    """It ignores quiet hours, since whoever is waiting to be let in cannot wait for the morning."""
    asking = JoinRequest.objects.filter(pk=notice.about["request"], is_refused=False).first()
    if asking is None or not viewers.of(reader).manages(asking.group_id):
        return None
    body = _("%(name)s wants to play with %(group)s.") % {
        "name": bidi.isolate_if_needed(asking.player.name),
        "group": bidi.isolate_if_needed(asking.group.name),
    }
    return Message(_("Let them in?"), body, asking.group.get_absolute_url())


def _match_of(notice: Notice, reader: Player) -> Match | None:
    return access.visible_matches(viewers.of(reader)).filter(pk=notice.about["match"]).first()


def _wait_until(match: Match, reader: Player) -> datetime | None:
    """Those who were watching before a restart need a moment to reconnect."""
    now = timezone.now()
    if reader.pk in live_tables.players_at(match.id) or now - live_tables.up_since() < LOOK_AGAIN:
        return now + LOOK_AGAIN
    return quiet_hours.end(reader, now)


def _names(match: Match, reader: Player) -> dict[str, str]:
    others = match.seats.exclude(player=reader).select_related("player")
    return {
        "name": bidi.isolate_if_needed(reader.shown_name),
        "others": ", ".join(bidi.isolate_if_needed(seat.name) for seat in others),
    }
