"""Blocking a player keeps the two from sharing a table."""

from django.utils.translation import gettext as _

from games.accounts.models import Block, Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.actions import table_controls, watchers
from games.matches.models import Match


def block(viewer: Viewer, other: Player) -> None:
    """The viewer leaves any table at which the two are waiting together."""
    if other == viewer.player:
        raise Refusal("illegal", _("You cannot block yourself."))
    Block.objects.get_or_create(blocker=viewer.player, blocked=other)
    watchers.stop_watching_each_other(viewer.pk, other.pk)
    shared = Match.objects.filter(status="waiting", seats__player=viewer.pk).filter(seats__player=other)
    for match_id in shared.values_list("id", flat=True):
        table_controls.leave(match_id, viewer)


def unblock(player: Player, other: int) -> None:
    player.blocks.filter(blocked=other).delete()
