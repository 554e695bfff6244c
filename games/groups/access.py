"""Who may look after a group."""

from django.utils.translation import gettext as _

from games.accounts.viewers import Viewer
from games.groups.models import Group
from games.lib.refusals import Refusal


def managed_group(group: int, adult: Viewer) -> Group:
    if not adult.manages(group):
        raise Refusal("not_found", _("There is no such group."))
    return Group.objects.get(pk=group)
