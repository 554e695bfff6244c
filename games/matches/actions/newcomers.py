"""Looks up what `domain.permissions` must know to seat someone."""

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.groups.models import Membership
from games.matches.domain import who_may_sit
from games.matches.domain.table import Table
from games.matches.domain.who_may_sit import Newcomer
from games.matches.storage import repository


def of(viewer: Viewer) -> Newcomer:
    player = viewer.player
    return Newcomer(
        repository.seat_for(player, viewer.device),
        viewer.groups,
        frozenset(player.avoided()),
        player.managed_by_id,
        _members_of(player.managed_by_id) if player.is_child else viewer.circle,
        player.is_guest,
    )


def at(table: Table, viewer: Viewer) -> Newcomer:
    """Also avoids seated guests who share a device with a managed child, and so may not meet this viewer."""
    newcomer, seated = of(viewer), viewers.of_each(set(table.people) - {viewer.pk})
    shielded = {each.pk for each in seated if each.circle is not None and viewer.pk not in each.circle}
    return newcomer._replace(avoided=newcomer.avoided | shielded)


def is_welcome(table: Table, viewer: Viewer) -> bool:
    """For a page, which asks before it offers a seat. Taking the seat asks again."""
    return who_may_sit.is_welcome(table, at(table, viewer))


def _members_of(group: int | None) -> frozenset[int]:
    return frozenset(Membership.objects.filter(group=group).values_list("player", flat=True))
