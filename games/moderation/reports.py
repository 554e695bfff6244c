"""Making and resolving reports."""

from datetime import datetime

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups.models import Group
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.matches.models import Seat
from games.matches.results import profiles
from games.matches.services import access
from games.moderation import audit_log, sanctions
from games.moderation.models import Report

DISMISS = "dismiss"


def make(reporter: Player, player_id: int, reason: str, match_id: str | None) -> Report:
    if match_id is not None:
        async_to_sync(access.visit)(match_id, reporter, able_to_slap=False)  # Refuses one who may not see it.
    player = Player.objects.filter(pk=player_id).first()
    if player is None or not profiles.may_see(player, reporter):
        raise Refusal("not_found", _("There is no such player."))
    if player == reporter:
        raise Refusal("invalid", "player: " + _("You cannot report yourself."))
    if match_id and not Seat.objects.filter(match=match_id, player=player).exists():
        raise Refusal("invalid", "match: " + _("That player has no seat in this match."))
    rate_limits.spend(rate_limits.REPORTS_PER_PLAYER, reporter.pk)
    report, _is_new = Report.objects.get_or_create(
        player=player, reason=reason, match_id=match_id, resolved_at=None
    )
    report.reporters.get_or_create(player=reporter)
    return report


def still_open() -> QuerySet[Report]:
    return Report.objects.filter(resolved_at=None).select_related("player").order_by("pk")


def within(group: Group) -> QuerySet[Report]:
    return still_open().filter(player__managed_by=group)


@transaction.atomic
def resolve(
    actor: Player, report: Report, resolution: str, note: str = "", until: datetime | None = None
) -> None:
    """Of two who try at once, one is refused, and the player is sanctioned once."""
    sanctions.require_authority(actor, report.player, None if resolution == DISMISS else resolution)
    if not still_open().filter(pk=report.pk).update(resolved_at=timezone.now(), resolution=resolution):
        raise Refusal("stale", _("Someone else has just dealt with this report."))
    if resolution != DISMISS:
        sanctions.give(actor, report.player, resolution, report.reason, note, until)
    Player.objects.filter(reports_made__report=report).update(has_news=True)
    audit_log.write(actor, f"resolve report {report.pk}: {resolution}", note or report.reason)
