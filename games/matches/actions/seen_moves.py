"""How much of a match each player has seen. A move that was sent may never have arrived."""

from games.accounts.viewers import Viewer
from games.lib.bridge import on_loop
from games.matches.domain.table import Table
from games.matches.models import Visit
from games.matches.runtime.coordinator import coordinator


async def note(table: Table, viewer: Viewer, version: int) -> None:
    """The player's screen has shown the match up to this version. It is stored when they go."""
    if table.seat_of(viewer.pk) is None or table.deal is None:
        return
    if visitor := coordinator().presence.here(table.id).get(viewer.pk):
        visitor.version_seen = max(visitor.version_seen or 0, min(version, table.version))
    if table.has_ended and version >= table.version:
        await coordinator().repository.note_result_seen(table.id, viewer.pk)


def last_version(table: Table, viewer: Viewer) -> int | None:
    """None for someone who has not looked since the deal."""

    if viewer.pk in table.not_arrived:
        return None

    async def not_yet_stored() -> int | None:
        visitor = coordinator().presence.here(table.id).get(viewer.pk)
        return visitor.version_seen if visitor else None

    stored = Visit.objects.filter(match=table.id, player=viewer.pk).values_list("version", flat=True)
    return max((each for each in (on_loop(not_yet_stored), *stored) if each is not None), default=None)
