"""What a result page says about playing again."""

from typing import Literal, NamedTuple

from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.actions import newcomers
from games.matches.domain.table import Table
from games.matches.runtime import live_tables


class Offer(NamedTuple):
    state: Literal["open", "dealt_in", "dealt_out", "closed"]
    ready: list[str]  # The names of those who wait.


def offer(former: Table, viewer: Viewer) -> Offer:
    table = _rematch_of(former)
    if table is None or table.status == "abandoned":
        return Offer("closed" if former.group and former.group not in viewer.groups else "open", [])
    is_seated = table.seat_of(viewer.pk, even_if_left=True) is not None
    if table.status != "waiting":
        return Offer("dealt_in" if is_seated else "dealt_out", [])
    if not is_seated and (viewer.pk in table.removed or not newcomers.is_welcome(table, viewer)):
        return Offer("closed", [])
    # Anyone who joined it by its code is no business of those who have not.
    return Offer("open", [seat.shown_name for seat in table.seats if seat.player in former.people])


def _rematch_of(former: Table) -> Table | None:
    if former.rematch:
        try:
            return live_tables.load(former.rematch)
        except Refusal as refusal:
            if refusal.code != "not_found":  # Its id is stored a moment before it is.
                raise
    return None
