"""Making and resolving reports."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches import access as matches
from games.matches.domain import codes
from games.matches.models import Seat
from games.matches.runtime.coordinator import no_such_match
from games.moderation import access, audit_log, impartiality
from games.moderation.actions import sanctions
from games.moderation.deeds import Deed
from games.moderation.models import Report

DISMISS = "dismiss"


def make(reporter: Viewer, player_id: int, reason: str, match_id: str | None) -> Report:
    if match_id is not None and not _was_witnessed(match_id, reporter):
        raise no_such_match()
    player = Player.objects.filter(pk=player_id).first()
    if player is None or not matches.may_report_or_block(reporter, player):
        raise Refusal("not_found", _("There is no such player."))
    if player == reporter.player:
        raise Refusal("invalid", "player: " + _("You cannot report yourself."))
    if match_id and not Seat.objects.filter(match=match_id, player=player).exists():
        raise Refusal("invalid", "match: " + _("That player has no seat in this match."))
    rate_limits.spend(rate_limits.REPORTS_PER_PLAYER, reporter.pk)
    report, _is_new = Report.objects.get_or_create(
        player=player, reason=reason, match_id=match_id, resolved_at=None
    )
    report.reporters.get_or_create(player=reporter.player)
    publish(topic("inbox"))
    return report


def still_open() -> QuerySet[Report]:
    return Report.objects.filter(resolved_at=None)


@transaction.atomic
def resolve(
    actor: Viewer, report: Report, resolution: str, note: str = "", until: datetime | None = None
) -> None:
    """Of two who try at once, one is refused, and the player is sanctioned once."""
    if report.player:
        access.require_authority(actor, report.player, None if resolution == DISMISS else resolution)
    elif resolution != DISMISS:
        raise Refusal("illegal", _("This player has been deleted, so the report can only be closed."))
    is_alone = impartiality.require_for(actor, report)
    decided = {"resolved_at": timezone.now(), "resolution": resolution, "evidence": None}
    if not still_open().filter(pk=report.pk).update(**decided):
        raise Refusal("stale", _("Someone else has just dealt with this report."))
    if report.player and resolution != DISMISS:
        sanctions.give(actor, report.player, resolution, report.reason, note, until, report=report)
    Player.objects.filter(reports_made__report=report).update(has_news=True)
    publish(topic("inbox"))
    audit_log.write(
        actor.player,
        Deed.RESOLVE_REPORT,
        player=report.player_id,
        match=report.match_id,
        why=note,
        kind=resolution,
        reason=report.reason,
        had_nobody_else=is_alone,
    )


def _was_witnessed(match_id: str, reporter: Viewer) -> bool:
    """They may see it, or they sat in it before they lost that right."""
    return codes.is_an_id(match_id) and (
        reporter.player.seats.filter(match=match_id).exists()
        or matches.visible_matches(reporter).filter(pk=match_id).exists()
    )
