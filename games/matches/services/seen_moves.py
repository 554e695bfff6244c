"""How much of a match each player has seen. A move that was sent may never have arrived."""

from games.accounts.viewers import Viewer
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator


async def note(table: Table, viewer: Viewer, version: int) -> None:
    """The player's screen has shown the match up to this version. It is stored when they go."""
    if table.seat_of(viewer.pk) is None or table.deal is None:
        return
    if visitor := coordinator().presence.here(table.id).get(viewer.pk):
        visitor.version_seen = max(visitor.version_seen or 0, min(version, table.version))
    if table.has_ended and version >= table.version:
        await coordinator().repository.note_result_seen(table.id, viewer.pk)


async def last_version(table: Table, viewer: Viewer) -> int | None:
    """None for someone who has not looked since the deal."""
    visitor = coordinator().presence.here(table.id).get(viewer.pk)
    known = [
        visitor and visitor.version_seen,
        await coordinator().repository.version_seen(table.id, viewer.pk),
    ]
    return max((version for version in known if isinstance(version, int)), default=None)
