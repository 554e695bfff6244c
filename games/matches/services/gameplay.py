"""What a player can ask during a match. Sockets, the API and forms all call these."""

from functools import partial

from django.utils.translation import gettext as _

from games.accounts.models import BOT_SPEEDS, Player
from games.lib import clock, metrics
from games.lib.refusals import Refusal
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
from games.matches.services.access import share_presence, visit
from games.matches.services.commits import commit_and_touch, commit_as_host, commit_as_visitor


async def submit(
    match_id: str, player: Player, submission: play.Submission, *, able_to_slap: bool = True
) -> Table:
    """Makes an action count. When this returns, it is committed."""
    # The version proves the copy recent enough, except before the first move: joining and dealing are none.
    version = submission.version
    table = await visit(match_id, player, able_to_slap=able_to_slap, version=version, latest=version == 0)
    if play.is_repeat(table, player.pk, submission):
        return table
    await seen_moves.note(table, player, version)
    if table.seats[play.seated(table, player.pk)].covered:
        await resume(match_id, player)
    try:
        table = await commit_and_touch(
            match_id, lambda table, moment: play.act(table, player.pk, submission, moment)
        )
    except Refusal as refusal:
        if refusal.code == "false_slap":
            await _note_stray_slap(match_id, player, submission)
        raise
    metrics.MOVE_LATENCY.observe((clock.now() - submission.arrived_at).total_seconds())
    return table


async def arrive(match_id: str, player: Player, *, version: int = 0) -> Table:
    """Opening a socket also ends a cover."""
    table = await visit(match_id, player, version=version)
    is_covered = any(seat.covered and seat.person == player.pk for seat in table.seats)
    return await resume(match_id, player) if is_covered else table


async def set_pace(match_id: str, player: Player, chosen: Pace) -> Table:
    return await commit_as_host(match_id, player, partial(pace.switch, pace=chosen))


async def set_paused(match_id: str, player: Player, paused: bool) -> Table:
    return await commit_as_host(match_id, player, pace.pause if paused else pace.unpause)


async def set_head_start(match_id: str, player: Player, seat: int | str, ms: int) -> Table:
    return await commit_as_host(match_id, player, partial(host_controls.set_head_start, seat=seat, ms=ms))


async def set_bot_delay(match_id: str, player: Player, ms: int) -> Table:
    """A speed that the pages offer is also kept for the tables that this player opens later."""
    table = await commit_as_host(match_id, player, partial(host_controls.set_bot_delay, ms=ms))
    if ms in BOT_SPEEDS:
        await Player.objects.filter(pk=player.pk).aupdate(bot_delay_ms=ms)
    return table


async def hand_to_cover(match_id: str, player: Player, seat: int) -> Table:
    return await commit_as_visitor(
        match_id, player, partial(host_controls.hand_to_cover, asker=player.pk, number=seat)
    )


async def say(match_id: str, player: Player, phrase: phrases.PhraseId) -> Table:
    if player.muted_until and player.muted_until > clock.now():
        raise Refusal("forbidden", _("You cannot send phrases for now."))
    return await commit_as_visitor(match_id, player, partial(phrases.say, player=player.pk, phrase=phrase))


async def resume(match_id: str, player: Player) -> Table:
    return await commit_as_visitor(
        match_id, player, lambda table, moment: attendance.resume(table, player.pk, moment)
    )


async def leave(match_id: str, player: Player) -> Table:
    return await commit_as_visitor(
        match_id, player, lambda table, moment: seating.leave(table, player.pk, moment)
    )


async def _note_stray_slap(match_id: str, player: Player, submission: play.Submission) -> None:
    table = await coordinator().table(match_id)
    if slap_round.just_closed(table, submission.arrived_at):
        return
    if table.options.rules.get("false_slap_draws"):
        await commit_and_touch(match_id, partial(play.penalise, player=player.pk, submission=submission))
    else:
        coordinator().presence.note(match_id, player.pk, stray_slap_at=submission.arrived_at)
        await share_presence(match_id)
