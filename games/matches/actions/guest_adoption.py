"""Takes a guest into a group, with their matches. From then on they meet only the group."""

from functools import partial

from django.db.models import Q

from games.accounts import player_changes
from games.accounts.models import Player
from games.groups.actions import child_accounts, guest_codes
from games.groups.models import Group, GuestCode
from games.lib import topics
from games.matches.domain import seating
from games.matches.domain.table import Moment, Table
from games.matches.models import Invitation
from games.matches.runtime import live_tables
from games.matches.storage import repository


def adopt(code: GuestCode, group: Group, name: str) -> child_accounts.LoginCard:
    """The tables come second: once the guest is a child, they can take no new seat among strangers."""
    card, guest = guest_codes.make_a_child(code, group, name), code.player
    Invitation.objects.filter(Q(recipient=guest) | Q(sender=guest)).delete()
    change = partial(_move_or_leave, guest.pk, group.pk, _members(group, guest))
    for match_id in _open_matches(guest):
        live_tables.commit(match_id, change)
    player_changes.announce(guest.pk)  # Their seats show the new name.
    topics.publish(topics.topic("matches", guest.pk))
    return card


def matches_to_leave(guest: Player, group: Group) -> int:
    """For the adult to know beforehand."""
    members, tables = _members(group, guest), repository.load_tables(_open_matches(guest))
    return sum(not _can_belong_to(group.pk, members, table) for table in tables)


def _members(group: Group, guest: Player) -> set[int]:
    return {guest.pk, *group.memberships.values_list("player", flat=True)}


def _open_matches(guest: Player) -> list[str]:
    return list(guest.seats.filter(is_open=True).values_list("match", flat=True))


def _move_or_leave(guest: int, group: int, members: set[int], table: Table, moment: Moment) -> Table:
    if table.has_ended or not _can_belong_to(group, members, table):
        return seating.leave(table, guest, moment)
    return table.replace(group=group)


def _can_belong_to(group: int, members: set[int], table: Table) -> bool:
    """Someone who has left counts too, since they can still look at it."""
    everyone = [*(seat.player for seat in table.seats if seat.player), *table.expected]
    return (
        table.group in (None, group) and table.options.visibility != "public" and members.issuperset(everyone)
    )
