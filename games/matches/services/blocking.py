"""Blocking a player keeps the two from sharing a table."""

from django.utils.translation import gettext as _

from games.accounts.models import Block, Player
from games.lib.refusals import Refusal
from games.matches.models import Match
from games.matches.services import visits


def block(player: Player, other: Player) -> list[str]:
    """Gives the tables at which the two are waiting together, which the player must now leave."""
    if other == player:
        raise Refusal("illegal", _("You cannot block yourself."))
    Block.objects.get_or_create(blocker=player, blocked=other)
    visits.stop_watching_each_other(player.pk, other.pk)
    shared = Match.objects.filter(status="waiting", seats__player=player).filter(seats__player=other)
    return list(shared.values_list("id", flat=True))
