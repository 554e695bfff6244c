"""What a player can ask during a match, other than a move."""

from functools import partial

from django.utils.translation import gettext as _

from games.accounts.models import BOT_SPEEDS, Player
from games.accounts.viewers import Viewer
from games.lib.bridge import on_loop
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.actions import commits, gameplay, visits
from games.matches.domain import (
    host_controls,
    pace,
    phrases,
    play,
    seating,
)
from games.matches.domain.table import Pace, Table


def set_pace(match_id: str, viewer: Viewer, chosen: Pace) -> Table:
    return commits.as_host(match_id, viewer, partial(pace.switch, pace=chosen))


def set_paused(match_id: str, viewer: Viewer, paused: bool) -> Table:
    return commits.as_host(match_id, viewer, pace.pause if paused else pace.unpause)


def set_choosing(match_id: str, viewer: Viewer, is_open: bool) -> Table:
    return commits.as_visitor(match_id, viewer, partial(play.set_choosing, player=viewer.pk, is_open=is_open))


def set_head_start(match_id: str, viewer: Viewer, seat: int | str, ms: int) -> Table:
    return commits.as_host(match_id, viewer, partial(host_controls.set_head_start, seat=seat, ms=ms))


def set_bot_delay(match_id: str, viewer: Viewer, ms: int) -> Table:
    """A speed that the pages offer is also kept for the tables that this player opens later."""
    table = commits.as_host(match_id, viewer, partial(host_controls.set_bot_delay, ms=ms))
    if ms in BOT_SPEEDS:
        Player.objects.filter(pk=viewer.pk).update(bot_delay_ms=ms)
    return table


def hand_to_cover(match_id: str, viewer: Viewer, seat: int) -> Table:
    return commits.as_visitor(
        match_id, viewer, partial(host_controls.hand_to_cover, asker=viewer.pk, number=seat)
    )


def say(match_id: str, viewer: Viewer, phrase: phrases.PhraseId) -> Table:
    if viewer.player.is_muted:
        raise Refusal("forbidden", _("You cannot send phrases for now."))
    table = visits.look(match_id, viewer)
    if table.seat_of(viewer.pk) is not None and not access.may_speak(viewer, table):
        raise Refusal("forbidden", _("You have no seat at this table."))
    return commits.commit_as_activity(match_id, partial(phrases.say, player=viewer.pk, phrase=phrase))


def resume(match_id: str, viewer: Viewer) -> Table:
    """Takes the seat back from a cover."""
    return on_loop(gameplay.resume, match_id, viewer)


def leave(match_id: str, viewer: Viewer) -> Table:
    return commits.as_visitor(match_id, viewer, lambda table, moment: seating.leave(table, viewer.pk, moment))
