"""Inviting a player's groups, and those whom they have played with."""

from datetime import timedelta

from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups.models import Membership
from games.accounts.models import Player
from games.lib import topics
from games.lib.refusals import Refusal
from games.matches.domain import play, seating
from games.matches.domain.table import Table
from games.matches.models import Invitation
from games.matches.services import access

INVITATION_LASTS = timedelta(days=2)
RECENT_PEOPLE = 6


def played_with(player: Player) -> QuerySet[Player]:
    """The latest first."""
    dealt = (
        player.seats.filter(match__started_at__isnull=False)
        .order_by("-match_created_at")
        .values("match")[:200]
    )
    met = Player.objects.filter(seats__match__in=dealt).exclude(pk=player.pk)
    return met.annotate(last_met=Max("seats__match_created_at")).order_by("-last_met")


def recent_people(player: Player) -> list[Player]:
    """A few whom they have just played with, and may play with again."""
    met = played_with(player).filter(is_active=True)
    met = met.filter(memberships__group=player.managed_by_id) if player.is_child else met
    found = [
        each
        for each in met[: 2 * RECENT_PEOPLE]
        if player.managed_by_id or each.managed_by_id in (None, *player.roles)
    ]
    avoided = player.avoided() if found else set()
    return [each for each in found if each.pk not in avoided and not each.is_barred][:RECENT_PEOPLE]


def known_to(player: Player) -> QuerySet[Player]:
    """Their groups, and those whom they have played with."""
    in_a_group = Membership.objects.filter(group__in=player.roles).values("player")
    met = played_with(player).values("pk")
    return Player.objects.filter(Q(pk__in=in_a_group) | Q(pk__in=met)).exclude(pk=player.pk)


def invitable(table: Table, player: Player) -> list[Player]:
    others = (
        known_to(player)
        .order_by(F("last_login").desc(nulls_last=True))
        .exclude(pk__in=[*table.people, *table.expected, *player.avoided()])
    )
    return [other for other in others[:12] if access.is_welcome(table, other)]


def invite(table: Table, sender: Player, recipient: int) -> None:
    play.seated(table, sender.pk)
    seating.require_a_free_seat(table, recipient)
    other = known_to(sender).filter(pk=recipient).first()
    if other is None or not access.is_welcome(table, other):
        raise Refusal("forbidden", _("You cannot invite that player to this table."))
    rate_limits.spend(rate_limits.INVITATIONS_PER_PLAYER, sender.pk)
    Invitation.objects.get_or_create(match_id=table.id, recipient=other, defaults={"sender": sender})
    topics.publish(topics.topic("matches", other.pk), topics.topic("match", table.id))


def received_by(player: Player) -> QuerySet[Invitation]:
    fresh = player.invitations.filter(match__status="waiting", sent_at__gt=timezone.now() - INVITATION_LASTS)
    fresh = fresh.exclude(match__seats__player=player).exclude(sender__in=player.avoided())
    return fresh.select_related("sender").order_by("-sent_at")
