"""The ways in which a person's change to a match is committed."""

from games.accounts.viewers import Viewer
from games.lib.bridge import on_loop
from games.matches.actions.visits import visit
from games.matches.domain import attendance, play
from games.matches.domain.table import NO_SEAT, Moment, Table
from games.matches.runtime.coordinator import Change, coordinator


def as_host(match_id: str, viewer: Viewer, change: Change) -> Table:
    def if_host(table: Table, moment: Moment) -> Table:
        attendance.require_host(table, viewer.pk)
        return change(table, moment)

    return as_visitor(match_id, viewer, if_host)


def as_visitor(match_id: str, viewer: Viewer, change: Change) -> Table:
    return on_loop(commit_as_visitor, match_id, viewer, change)


def commit_as_activity(match_id: str, change: Change) -> Table:
    return on_loop(commit_and_touch, match_id, change)


async def commit_as_visitor(match_id: str, viewer: Viewer, change: Change) -> Table:
    await visit(match_id, viewer, able_to_slap=False)
    return await commit_and_touch(match_id, change)


async def commit_and_touch(match_id: str, change: Change) -> Table:
    """A person's change also keeps the match from being abandoned."""

    def touching(table: Table, moment: Moment) -> Table:
        changed = change(table, moment)
        return table if changed is table else changed.replace(touched_at=moment.now)

    return await coordinator().commit(match_id, touching)


def only_once(idempotency_key: str | None, change: Change) -> Change:
    """For a change that must not be made twice. Its receipt is stored in the same statement."""
    if idempotency_key is None:
        return change
    receipt = NO_SEAT, play.digest(idempotency_key)

    def unless_repeated(table: Table, moment: Moment) -> Table:
        if receipt in table.receipts:
            return table
        return change(table, moment).replace(receipts=table.receipts | {receipt})

    return unless_repeated
