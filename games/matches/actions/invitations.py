"""Inviting a player's groups, and those whom they have played with."""

from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts import rate_limits, viewers
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib import topics
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import newcomers
from games.matches.domain import play, seating
from games.matches.domain.table import Table
from games.matches.models import Invitation


def invitable(table: Table, viewer: Viewer) -> list[Player]:
    others = (
        access.invitable_players(viewer)
        .order_by(F("last_login").desc(nulls_last=True))
        .exclude(pk__in=[*table.people, *table.expected, *viewer.player.avoided()])
    )
    latest = list(others[:12])
    found = viewers.of_each([each.pk for each in latest])
    welcome = {each.pk for each in found if newcomers.is_welcome(table, each)}
    return [each for each in latest if each.pk in welcome]


def invite(table: Table, sender: Viewer, recipient: int) -> None:
    play.seated(table, sender.pk)
    seating.require_a_free_seat(table, recipient)
    other = access.invitable_players(sender).filter(pk=recipient).first()
    if other is None or not newcomers.is_welcome(table, viewers.of(other)):
        raise Refusal("forbidden", _("You cannot invite that player to this table."))
    rate_limits.spend(rate_limits.INVITATIONS_PER_PLAYER, sender.pk)
    Invitation.objects.get_or_create(match_id=table.id, recipient=other, defaults={"sender": sender.player})
    topics.publish(topics.topic("matches", other.pk), topics.topic("match", table.id))
