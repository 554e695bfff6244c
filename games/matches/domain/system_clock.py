"""The computer's clock can be set back, which leaves a table's times in the future."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games.matches.domain.table import Table

TOLERANCE = timedelta(seconds=2)  # The clocks of two servers never quite agree.
_TIMES = (
    "touched_at",
    "waiting_since",
    "round_closed_at",
    "paused_at",
    "choosing_until",
    "deserted_since",
    "deals_at",
    "ends_at",
    "begins_at",
)


def compensate(table: Table, now: datetime) -> Table:
    """Moves the table's times back together, as if its latest change had happened just now."""
    ahead = max(table.waiting_since, table.touched_at, table.deserted_since or now) - now
    if ahead <= TOLERANCE:
        return table
    moved = {name: time - ahead for name in _TIMES if (time := getattr(table, name))}
    if current := table.slap_round:
        current = replace(
            current, opened_at=current.opened_at - ahead, bots_done_at=current.bots_done_at - ahead
        )
    return table.replace(**moved, slap_round=current, said=())
