"""Deleting a player, with all that the site holds about them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import player_changes
from games.accounts.models import GUESTS_CAN_RETURN_FOR, Login, Player
from games.groups.actions import membership
from games.groups.models import DELETION_CAN_BE_UNDONE_FOR, Group, Role
from games.lib.refusals import Refusal
from games.matches.actions import leaving, watchers
from games.matches.models import Match, Seat

IDLE_GUESTS_KEPT_FOR = timedelta(days=31)


def require_deletable(player: Player) -> None:
    other_owners = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not other_owners.exists():
        message = _("You are this site's only owner. First make someone else an owner, under Players.")
        raise Refusal("illegal", message)
    for group in Group.objects.filter(deleted_at=None, memberships__player=player):
        if list(group.managers()) == [player]:
            membership.require_no_children(group)


def delete(player: Player) -> None:
    """Other people's matches stay whole, with this player's seat anonymous."""
    require_deletable(player)
    for group in Group.objects.filter(deleted_at__isnull=False, memberships__player=player):
        if list(group.managers()) == [player]:  # Nobody would be left who could undo it.
            erase_group(group)
    with transaction.atomic():
        for member in player.memberships.exclude(role=Role.CHILD).select_related("group"):
            membership.end_membership(member.group, player.pk)
    leaving.leave_matches(player.seats.all())
    watchers.stop_watching(player.pk, Match.objects.all())
    while not _erase(player):  # A deal has just given them another seat.
        leaving.leave_matches(player.seats.all())


def erase_group(group: Group) -> None:
    for child in group.children.all():
        delete(child)
    adults = list(group.memberships.values_list("player", flat=True))
    group.delete()
    player_changes.announce(*adults)


def erase_deleted_groups() -> None:
    for group in Group.objects.filter(deleted_at__lt=timezone.now() - DELETION_CAN_BE_UNDONE_FOR):
        erase_group(group)


def delete_idle_guests() -> None:
    """Those who never played, and whom no device can bring back."""
    now = timezone.now()
    played = Seat.objects.filter(
        Q(match__started_at__isnull=False) | Q(match__ended_at=None), player__isnull=False
    )
    guests = Player.objects.filter(
        is_guest=True, barred_until=None, solved_puzzles=None, date_joined__lt=now - IDLE_GUESTS_KEPT_FOR
    )
    reachable = Login.objects.filter(Q(logged_out_at=None) | Q(logged_out_at__gt=now - GUESTS_CAN_RETURN_FOR))
    guests = guests.exclude(pk__in=played.values("player")).exclude(pk__in=reachable.values("player"))
    for guest in guests[:1000]:
        delete(guest)


def _erase(player: Player) -> bool:
    with transaction.atomic():
        # This waits for a deal that is under way, and keeps any later one from seating them.
        is_there = Player.objects.select_for_update().filter(pk=player.pk).exists()
        if is_there and player.seats.filter(is_open=True).exists():
            transaction.set_rollback(True)  # Which gives the lock back.
            return False
        for report in player.reports.filter(resolved_at=None):
            report.outlive_player()
        # A new revision, so that no server's copy of a match can write the player back.
        theirs = Q(pk__in=player.seats.values("match")) | Q(owner=player) | Q(host=player)
        Match.objects.filter(theirs).update(revision=F("revision") + 1)
        player.seats.update(player=None, bot_avatar="mouse")
        player.outcomes.update(slap_ms=None)
        Player.objects.filter(pk=player.pk).delete()
        player_changes.announce(player.pk)
    return True
