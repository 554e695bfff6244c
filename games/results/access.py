"""Who may share a match's replay. `games.matches.access` says who may see the match."""

from games.accounts.viewers import Viewer
from games.matches.domain.table import Table


def may_share_replay(viewer: Viewer, table: Table) -> bool:
    has_sat = table.seat_of(viewer.pk, even_if_left=True) is not None
    return has_sat and viewer.meets_strangers and (not table.group or table.group in viewer.groups)


def may_revoke_replay_link(viewer: Viewer, table: Table) -> bool:
    return table.seat_of(viewer.pk, even_if_left=True) is not None or viewer.manages(table.group)
