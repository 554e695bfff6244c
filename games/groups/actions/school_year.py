"""A group over the years: moving children on, a new year, archiving, and a deletion that can be undone.

Those that end tables run outside a transaction, and are safe to repeat.
"""

from collections.abc import Mapping
from itertools import chain, count
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from games.accounts import names
from games.accounts.actions import devices, faces
from games.accounts.models import Player
from games.groups.access import require_not_archived
from games.groups.actions import child_accounts
from games.groups.models import Group, Membership, Role
from games.lib import hooks


def move_children(to: Group, children: Mapping[Player, str]) -> None:
    """Each with the name that the new group will know them by. It gets a number if that is taken."""
    came_from = {child.pk: child.managed_by_id for child in children if child.managed_by_id != to.pk}
    _change_group(to, {child: name for child, name in children.items() if child.pk in came_from})
    for child, group in came_from.items():
        hooks.run("AFTER_LEAVING_A_GROUP", group, child)


def start_new_year(group: Group, name: str, children: list[Player]) -> Group:
    """Its adults get a new group with these children. Other children, and a class's visitors, stay behind."""
    hooks.run("BEFORE_ARCHIVING_A_GROUP", group)
    with transaction.atomic():
        require_not_archived(Group.objects.select_for_update(no_key=True).get(pk=group.pk))
        new = Group.objects.create(name=name, is_family=group.is_family)
        adults = group.memberships.filter(role__in=[Role.MANAGER, *[Role.ADULT] * group.is_family])
        Membership.objects.bulk_create(
            Membership(group=new, player_id=each.player_id, role=each.role) for each in adults
        )
        _change_group(new, {child: child.shown_name for child in children})
        Group.objects.filter(pk=group.pk).update(table_key=uuid4())
        Group.objects.filter(pk=new.pk).update(table_key=group.table_key)  # A family's link lasts.
        _close(group)
    return new


def archive(group: Group) -> None:
    hooks.run("BEFORE_ARCHIVING_A_GROUP", group)
    _close(group)


def delete(group: Group) -> None:
    """A background job erases it and its children, once the time to undo this has passed."""
    archive(group)
    Group.objects.filter(pk=group.pk, deleted_at=None).update(deleted_at=timezone.now())


def bring_back(group: Group) -> None:
    """Undoes both archiving and deleting."""
    Group.objects.filter(pk=group.pk).update(archived_at=None, deleted_at=None)


@transaction.atomic
def _close(group: Group) -> None:
    Group.objects.filter(pk=group.pk, archived_at=None).update(archived_at=timezone.now())
    group.links.all().delete()
    devices.log_out_everywhere(*group.children.all())


def _change_group(to: Group, children: Mapping[Player, str]) -> None:
    with child_accounts.claiming_names(to, []):
        child_accounts.require_room(to, len(children))
        taken = to.names_in_use()
        for child, wanted in children.items():
            numbered = (names.numbered(wanted, number) for number in count(2))
            child.name_in_group = next(each for each in chain([wanted], numbered) if not taken.has(each))
            child.managed_by = to
            child.save(update_fields=["name_in_group", "managed_by"])
            child.memberships.update(group=to)
            taken.add(child.name_in_group)
            faces.set_apart(child)
