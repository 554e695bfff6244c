"""Who may look after a group."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.viewers import Viewer
from games.groups.models import Group
from games.lib import alphabets
from games.lib.refusals import Refusal


def managed_group(group: int, adult: Viewer, *, even_if_archived: bool = False) -> Group:
    """An archived group can be read, emptied and deleted, and nothing new happens in it."""
    if not adult.manages(group):
        raise Refusal("not_found", _("There is no such group."))
    found = Group.objects.get(pk=group)
    if not even_if_archived:
        require_not_archived(found)
    return found


def managed_groups(adult: Viewer) -> QuerySet[Group]:
    """By name, without those that are archived."""
    current = Group.objects.filter(pk__in=adult.managed_groups, archived_at=None)
    return current.order_by(alphabets.in_order("name"))


def require_not_archived(group: Group) -> None:
    if group.archived_at:
        raise Refusal("illegal", _("This group is archived. Bring it back first."))
