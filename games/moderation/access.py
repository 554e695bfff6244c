"""Who may read a report, and who may act on a player."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.moderation.models import Kind, Report

GROUP_ADULTS_MAY = (Kind.WARN, Kind.MUTE, Kind.RENAME)
MODERATORS_MAY = (*GROUP_ADULTS_MAY, Kind.SUSPEND, Kind.BAN)


def visible_reports(viewer: Viewer) -> QuerySet[Report]:
    """Nobody is shown the reports about themselves, which name who made them. The inbox has one exception."""
    reports = Report.objects.exclude(player=viewer.pk).select_related("player")
    return reports if viewer.moderates else reports.filter(player__managed_by__in=viewer.managed_groups)


def require_authority(actor: Viewer | None, player: Player, kind: str | None = None) -> None:
    """The shell may do anything. No kind stands for dismissing a report."""
    if actor is None:
        return
    if actor.pk == player.pk and kind is not None:
        raise Refusal("forbidden", _("You may not do that to yourself."))
    if actor.player.is_superuser and actor.moderates:
        return
    if actor.manages(player.managed_by_id) and (kind is None or kind in GROUP_ADULTS_MAY):
        return
    if not actor.moderates or (player.is_superuser and kind is not None) or player.pk == actor.pk:
        raise Refusal("forbidden", _("You may not do that to this player."))
