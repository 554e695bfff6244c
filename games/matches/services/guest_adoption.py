"""Takes a guest into a group, with their matches. From then on they meet only the group."""

from functools import partial

from asgiref.sync import async_to_sync
from django.db.models import Q

from games.accounts.groups import child_accounts, guest_codes
from games.accounts.groups.models import Group
from games.accounts.models import GuestCode, Player
from games.lib import topics
from games.matches.domain import seating
from games.matches.domain.table import Moment, Table
from games.matches.models import Invitation
from games.matches.runtime.coordinator import coordinator
from games.matches.storage import repository


def adopt(code: GuestCode, group: Group, name: str) -> child_accounts.LoginCard:
    """The tables come first, so that a failure half way leaves no child among strangers."""
    child_accounts.require_room(group, 1)
    guest = code.player
    members = {guest.pk, *group.memberships.values_list("player", flat=True)}
    for match_id in guest.seats.filter(is_open=True).values_list("match", flat=True):
        async_to_sync(coordinator().commit)(match_id, partial(_move_or_leave, guest.pk, group.pk, members))
    Invitation.objects.filter(Q(recipient=guest) | Q(sender=guest)).delete()
    card = guest_codes.make_a_child(code, group, name)
    topics.publish(topics.topic("matches", guest.pk))
    return card


def matches_to_leave(guest: Player, group: Group) -> int:
    """For the adult to know beforehand."""
    members = {guest.pk, *group.memberships.values_list("player", flat=True)}
    tables = repository.load_tables(list(guest.seats.filter(is_open=True).values_list("match", flat=True)))
    return sum(not _can_be_the_groups(table, members) for table in tables)


def _move_or_leave(guest: int, group: int, members: set[int], table: Table, moment: Moment) -> Table:
    if table.has_ended:
        return table
    return (
        table.replace(group=group)
        if _can_be_the_groups(table, members)
        else seating.leave(table, guest, moment)
    )


def _can_be_the_groups(table: Table, members: set[int]) -> bool:
    return table.options.visibility != "public" and members.issuperset([*table.people, *table.expected])
