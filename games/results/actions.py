"""Sharing a replay by a link."""

from django.utils.translation import gettext as _

from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal, for_adults_only
from games.matches.domain.table import Table
from games.matches.models import Seat
from games.results import access
from games.results.models import Share


def share_replay(viewer: Viewer, table: Table) -> None:
    _require_a_say(viewer, table)
    if viewer.player.is_child:
        raise for_adults_only()
    if not access.may_share_replay(viewer, table):
        raise Refusal("forbidden", _("This page is not for you."))
    if table.has_ended:
        Share.objects.get_or_create(match_id=table.id)


def revoke_replay_link(viewer: Viewer, table: Table) -> None:
    _require_a_say(viewer, table)
    Share.objects.filter(match=table.id).delete()


def revoke_links_of(group: int, adult: int) -> None:
    """For an adult who leaves a group. Any link to one of their matches there may be one that they made."""
    seats = Seat.objects.filter(player=adult, player__managed_by=None, match__group=group)
    Share.objects.filter(match__in=seats.values("match")).delete()


def _require_a_say(viewer: Viewer, table: Table) -> None:
    if not access.may_revoke_replay_link(viewer, table):
        raise Refusal("forbidden", _("You have no seat at this table."))
