"""What a player can ask during a match. Sockets, the API and forms all call these."""

from functools import partial

from django.utils.translation import gettext as _

from games.accounts.models import BOT_SPEEDS, Player
from games.accounts.viewers import Viewer
from games.lib import clock, metrics
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.domain import (
    attendance,
    host_controls,
    pace,
    phrases,
    play,
    seating,
    slap_round,
)
from games.matches.domain.table import Pace, Table
from games.matches.runtime.coordinator import coordinator
from games.matches.services import seen_moves
from games.matches.services.commits import commit_and_touch, commit_as_host, commit_as_visitor
from games.matches.services.visits import share_presence, visit


async def submit(
    match_id: str, viewer: Viewer, submission: play.Submission, *, able_to_slap: bool = True
) -> Table:
    """Makes an action count. When this returns, it is committed."""
    # The version proves the copy recent enough, except before the first move: joining and dealing are none.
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


async def set_pace(match_id: str, viewer: Viewer, chosen: Pace) -> Table:
    return await commit_as_host(match_id, viewer, partial(pace.switch, pace=chosen))


async def set_paused(match_id: str, viewer: Viewer, paused: bool) -> Table:
    return await commit_as_host(match_id, viewer, pace.pause if paused else pace.unpause)


async def set_head_start(match_id: str, viewer: Viewer, seat: int | str, ms: int) -> Table:
    return await commit_as_host(match_id, viewer, partial(host_controls.set_head_start, seat=seat, ms=ms))


async def set_bot_delay(match_id: str, viewer: Viewer, ms: int) -> Table:
    """A speed that the pages offer is also kept for the tables that this player opens later."""
    table = await commit_as_host(match_id, viewer, partial(host_controls.set_bot_delay, ms=ms))
    if ms in BOT_SPEEDS:
        await Player.objects.filter(pk=viewer.pk).aupdate(bot_delay_ms=ms)
    return table


async def hand_to_cover(match_id: str, viewer: Viewer, seat: int) -> Table:
    return await commit_as_visitor(
        match_id, viewer, partial(host_controls.hand_to_cover, asker=viewer.pk, number=seat)
    )


async def say(match_id: str, viewer: Viewer, phrase: phrases.PhraseId) -> Table:
    if viewer.player.muted_until and viewer.player.muted_until > clock.now():
        raise Refusal("forbidden", _("You cannot send phrases for now."))
    table = await visit(match_id, viewer, able_to_slap=False)
    if table.seat_of(viewer.pk) is not None and not access.may_speak(viewer, table):
        raise Refusal("forbidden", _("You have no seat at this table."))
    return await commit_and_touch(match_id, partial(phrases.say, player=viewer.pk, phrase=phrase))


async def resume(match_id: str, viewer: Viewer) -> Table:
    return await commit_as_visitor(
        match_id, viewer, lambda table, moment: attendance.resume(table, viewer.pk, moment)
    )


async def leave(match_id: str, viewer: Viewer) -> Table:
    return await commit_as_visitor(
        match_id, viewer, lambda table, moment: seating.leave(table, viewer.pk, moment)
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
