"""What a big screen may show: what its pairer may see now, as a spectator, and no more."""

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.matches import access as matches
from games.matches.domain.table import Table
from games.matches.models import Match
from games.screens.models import Screen


def pairer_of(screen: Screen) -> Viewer | None:
    """None if there is none, or if they may not use the site now."""
    player = screen.paired_by
    return viewers.of(player) if player and player.is_active and not player.is_barred else None


def may_pair_with(viewer: Viewer, match: Match) -> bool:
    """A screen shows the table's code, so watching the match is not enough."""
    is_theirs = viewer.manages(match.group_id) or match.seats.filter(player=viewer.pk, left_at=None).exists()
    return is_theirs and matches.visible_matches(viewer).filter(pk=match.pk).exists()


def may_show(screen: Screen, pairer: Viewer | None, table: Table) -> bool:
    is_in_the_event = table.event is not None and (
        table.event == screen.tournament_id
        or (screen.group_id is not None and screen.group_id == table.group)
    )
    is_paired_with_it = table.id == screen.match_id or is_in_the_event
    return pairer is not None and is_paired_with_it and matches.may_see(pairer, table)
