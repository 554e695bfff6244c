"""Making a group, and adults coming and going."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts import player_changes
from games.accounts.groups.models import Group, JoiningLink, Role
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal, for_adults_only


@transaction.atomic
def create_group(group: Group, adult: Player) -> None:
    require_adult(adult)
    group.save()
    group.memberships.create(player=adult, role=Role.MANAGER)


def join(link: JoiningLink, adult: Player) -> None:
    """A link can raise a role, and never lowers one."""
    require_adult(adult)
    member, _is_new = link.group.memberships.get_or_create(player=adult, defaults={"role": link.role})
    if link.role == Role.MANAGER:
        member.role = link.role
        member.save()
    player_changes.announce(adult.pk)


@transaction.atomic
def remove_adult(group: Group, adult: int) -> None:
    """The last adult to go takes the group with them."""
    Group.objects.select_for_update().get(pk=group.pk)
    leaving = group.memberships.filter(player=adult).exclude(role=Role.CHILD)
    if leaving.exists():
        group.links.all().delete()  # They know a link, and could let themselves back in.
    leaving.delete()
    if not group.memberships.filter(role=Role.MANAGER).exists():
        if group.memberships.filter(role=Role.CHILD).exists():
            message = _(
                "%(group)s needs an adult. Invite another to look after it, or delete its children first."
            )
            raise Refusal("illegal", message % {"group": group.name})
        group.delete()


def managed_group(group: int, adult: Viewer) -> Group:
    if not adult.manages(group):
        raise Refusal("not_found", _("There is no such group."))
    return Group.objects.get(pk=group)


def require_adult(player: Player) -> None:
    if player.is_guest:
        raise Refusal("forbidden", _("Sign up first. A guest cannot do this."))
    if player.is_child:
        raise for_adults_only()
