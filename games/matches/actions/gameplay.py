"""The path of a move, and of a socket that opens. It stays on the event loop."""

from functools import partial

from games.accounts.viewers import Viewer
from games.lib import clock, metrics
from games.lib.refusals import Refusal
from games.matches.actions import seen_moves
from games.matches.actions.commits import commit_and_touch, commit_as_visitor
from games.matches.actions.visits import share_presence, visit
from games.matches.domain import (
    attendance,
    play,
    slap_round,
)
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator


async def submit(
    match_id: str, viewer: Viewer, submission: play.Submission, *, able_to_slap: bool = True
) -> Table:
    """Makes an action count. When this returns, it is committed."""
    # A cached table with this version is recent enough. Version 0 proves nothing, as the deal is no move.
    version = submission.version
    table = await visit(match_id, viewer, able_to_slap=able_to_slap, version=version, latest=version == 0)
    if play.is_repeat(table, viewer.pk, submission):
        return table
    await seen_moves.note(table, viewer, version)
    if table.seats[play.seated(table, viewer.pk)].covered:
        await resume(match_id, viewer)
    try:
        table = await commit_and_touch(
            match_id, lambda table, moment: play.act(table, viewer.pk, submission, moment)
        )
    except Refusal as refusal:
        if refusal.code == "false_slap":
            await _note_stray_slap(match_id, viewer, submission)
        raise
    metrics.MOVE_LATENCY.observe((clock.now() - submission.arrived_at).total_seconds())
    return table


async def arrive(match_id: str, viewer: Viewer, *, version: int = 0) -> Table:
    """Opening a socket also ends a cover."""
    table = await visit(match_id, viewer, version=version)
    is_covered = any(seat.covered and seat.person == viewer.pk for seat in table.seats)
    return await resume(match_id, viewer) if is_covered else table


async def resume(match_id: str, viewer: Viewer) -> Table:
    return await commit_as_visitor(
        match_id, viewer, lambda table, moment: attendance.resume(table, viewer.pk, moment)
    )


async def _note_stray_slap(match_id: str, viewer: Viewer, submission: play.Submission) -> None:
    table = await coordinator().table(match_id)
    if slap_round.just_closed(table, submission.arrived_at):
        return
    if table.options.rules.get("false_slap_draws"):
        await commit_and_touch(match_id, partial(play.penalise, player=viewer.pk, submission=submission))
    else:
        coordinator().presence.note(match_id, viewer.pk, stray_slap_at=submission.arrived_at)
        await share_presence(match_id)
