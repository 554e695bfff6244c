"""Making a group, and adults coming and going."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts import access, player_changes
from games.accounts.models import Player, Separation
from games.groups.models import Group, JoiningLink, Role
from games.lib import hooks
from games.lib.refusals import Refusal


@transaction.atomic
def create_group(group: Group, adult: Player) -> None:
    access.require_adult(adult)
    group.save()
    group.memberships.create(player=adult, role=Role.MANAGER)


def make_link(group: Group, role: Role) -> None:
    """A group has one link for each role."""
    group.links.get_or_create(role=role)


def revoke_link(group: Group, link: int) -> None:
    group.links.filter(pk=link).delete()


def join(link: JoiningLink, adult: Player) -> None:
    """A link can raise a role, and never lowers one."""
    access.require_adult(adult)
    member, _is_new = link.group.memberships.get_or_create(player=adult, defaults={"role": link.role})
    if link.role == Role.MANAGER:
        member.role = link.role
        member.save()
    player_changes.announce(adult.pk)


def remove_adult(group: Group, adult: int) -> None:
    """They also leave the group's tables. The last adult to go takes the group with them."""
    group_id = group.pk  # Deleting the group clears it.
    end_membership(group, adult)
    hooks.run("AFTER_LEAVING_A_GROUP", group_id, adult)


@transaction.atomic
def end_membership(group: Group, adult: int) -> None:
    Group.objects.select_for_update().get(pk=group.pk)
    leaving = group.memberships.filter(player=adult).exclude(role=Role.CHILD)
    if leaving.exists():
        # They know a link, and could let themselves back in.
        group.links.all().delete()
        group.substitute_links.all().delete()
    leaving.delete()
    player_changes.announce(adult)
    if not group.memberships.filter(role=Role.MANAGER).exists():
        require_no_children(group)
        for other in group.memberships.values_list("player", flat=True):
            player_changes.announce(other)
        group.delete()


def require_no_children(group: Group) -> None:
    """For a group whose last adult would go."""
    if group.memberships.filter(role=Role.CHILD).exists():
        message = _(
            "%(group)s needs an adult. Invite another to look after it, or delete its children first."
        )
        raise Refusal("illegal", message % {"group": group.name})


def keep_apart(one: int, other: int) -> None:
    """Two children of a group. It acts like a block, which neither of them can lift."""
    Separation.objects.get_or_create(first_id=min(one, other), second_id=max(one, other))
    hooks.run("AFTER_KEEPING_APART", one, other)


def let_meet_again(group: Group, separation: int) -> None:
    Separation.objects.filter(first__managed_by=group, pk=separation).delete()
