"""What a player can ask of a match. Sockets, the API and forms all call these."""

import asyncio
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.bots import Level
from games.engine.race import Reaction
from games.matches import (
    absence,
    bank,
    codes,
    hosting,
    pace,
    phrases,
    play,
    rematch,
    seating,
    sight,
    slap_round,
)
from games.matches.audience import Watcher
from games.matches.keeper import Change, keeper, no_such_match
from games.matches.models import Visit
from games.matches.table import Moment, Options, Pace, Seat, Table
from games.refusal import Refusal


async def submit(
    match_id: str, player: Player, submission: play.Submission, *, able_to_slap: bool = True
) -> Table:
    """Makes an action count. When this returns, it is committed."""
    table = await visit(match_id, player, able_to_slap=able_to_slap, version=submission.version)
    if play.is_repeat(table, player.pk, submission):
        return table
    if table.seats[play.seated(table, player.pk)].covered:
        await resume(match_id, player)
    try:
        return await _commit(match_id, lambda table, moment: play.act(table, player.pk, submission, moment))
    except Refusal as refusal:
        if refusal.code == "false_slap":
            await _note_stray_slap(match_id, player, submission)
        raise


async def visit(
    match_id: str, player: Player, *, able_to_slap: bool = True, version: int = 0, revision: int = 0
) -> Table:
    """The match, for someone who may see it. If they sit there, they now count as present."""
    table = await keeper().table(match_id, version=version, revision=revision)
    if not may_see(table, player):
        raise no_such_match()
    if table.seat_of(player.pk) is None:
        return table
    has_arrived = keeper().presence.saw(match_id, player.pk, able_to_slap=able_to_slap)
    keeper().presence.at(match_id)[player.pk].slap_for_me = player.slap_for_me
    return await keeper().catch_up(match_id) if has_arrived else table


async def arrive(match_id: str, player: Player, *, version: int = 0) -> Table:
    """Opening a socket also ends a cover."""
    table = await visit(match_id, player, version=version)
    is_covered = any(seat.covered and seat.person == player.pk for seat in table.seats)
    return await resume(match_id, player) if is_covered else table


@contextmanager
def attending(table: Table, player: Player, watcher: Watcher) -> Iterator[None]:
    """For as long as a socket or a poll is open."""
    is_seated = table.seat_of(player.pk) is not None
    with (
        keeper().audience.including(table.id, watcher),
        keeper().presence.connected(table.id, player.pk) if is_seated else nullcontext(),
    ):
        yield


def view(table: Table, player: Player) -> sight.View:
    """The view to hand to a player, who is then taken to have seen it."""
    visitors = keeper().presence.at(table.id)
    if visitor := visitors.get(player.pk):
        visitor.version_seen = table.version if table.status == "playing" else None
    return sight.view(table, player.pk, visitors)


def version_last_seen(table: Table, player: Player) -> int | None:
    visitor = keeper().presence.at(table.id).get(player.pk)
    if visitor and visitor.version_seen is not None:
        return visitor.version_seen
    return Visit.objects.filter(match=table.id, player=player).values_list("version", flat=True).first()


def may_see(table: Table, player: Player) -> bool:
    has_sat = table.seat_of(player.pk, even_if_left=True) is not None
    return has_sat or player.is_staff or table.options.visibility == "public"


async def create(
    player: Player, options: Options, bots: Sequence[Level], *, able_to_slap: bool = True
) -> Table:
    match_id, seat = codes.new_id(), _seat_for(player)
    await keeper().create(match_id, lambda moment: seating.open_table(match_id, seat, options, bots, moment))
    return await visit(match_id, player, able_to_slap=able_to_slap)


async def find_by_code(typed: str) -> Table:
    match_id = await keeper().store.id_for_code(codes.read_code(typed))
    if match_id is None:
        raise Refusal("not_found", _("No table has that code. Check it and try again."))
    return await keeper().table(match_id)


async def join(typed_code: str, player: Player, *, able_to_slap: bool = True) -> Table:
    found = await find_by_code(typed_code)
    await _commit(found.id, lambda table, moment: seating.join(table, _seat_for(player)))
    return await visit(found.id, player, able_to_slap=able_to_slap)


async def start(match_id: str, player: Player) -> Table:
    return await _as_host(match_id, player, seating.start)


async def add_bot(match_id: str, player: Player, level: Level) -> Table:
    return await _as_host(match_id, player, lambda table, moment: seating.add_bot(table, level, moment))


async def remove_seat(match_id: str, player: Player, number: int) -> Table:
    return await _as_host(match_id, player, lambda table, moment: seating.remove(table, number))


async def add_third_racer(match_id: str, player: Player) -> Table:
    return await _as_host(match_id, player, seating.add_third_racer)


async def set_pace(match_id: str, player: Player, chosen: Pace) -> Table:
    return await _as_host(match_id, player, partial(pace.switch, pace=chosen))


async def set_paused(match_id: str, player: Player, paused: bool) -> Table:
    return await _as_host(match_id, player, pace.pause if paused else pace.unpause)


async def set_head_start(match_id: str, player: Player, number: int, ms: int) -> Table:
    return await _as_host(match_id, player, partial(hosting.set_head_start, number=number, ms=ms))


async def hand_to_cover(match_id: str, player: Player, number: int) -> Table:
    return await _as_visitor(match_id, player, partial(hosting.hand_to_cover, asker=player.pk, number=number))


async def cue_for_bank(match_id: str, player: Player) -> str:
    """Returns after a random wait. That return is the cue, and the try is spent."""
    bank.require_room(await visit(match_id, player), player.pk)
    await asyncio.sleep(secrets.choice(bank.WAIT_MS) / 1000)
    attempt = secrets.token_hex(6)
    await _commit(match_id, partial(bank.cue, player=player.pk, attempt=attempt))
    return attempt


async def answer_for_bank(
    match_id: str, player: Player, attempt: str, ms: float, arrived_at: datetime
) -> Reaction | None:
    answer = partial(bank.answer, player=player.pk, attempt=attempt, claim_ms=ms, arrived_at=arrived_at)
    table = await _as_visitor(match_id, player, answer)
    return slap_round.counted(
        bank.find(table, player.pk, attempt), table.seats[play.seated(table, player.pk)]
    )


async def say(match_id: str, player: Player, phrase: phrases.PhraseId) -> Table:
    return await _as_visitor(match_id, player, partial(phrases.say, player=player.pk, phrase=phrase))


async def resume(match_id: str, player: Player) -> Table:
    return await _as_visitor(match_id, player, lambda table, moment: absence.resume(table, player.pk, moment))


async def leave(match_id: str, player: Player) -> Table:
    return await _as_visitor(match_id, player, lambda table, moment: seating.leave(table, player.pk, moment))


async def play_again(match_id: str, player: Player) -> Table:
    """Opens the rematch, or takes a seat at the one that somebody else opened."""
    former = await visit(match_id, player, able_to_slap=False)
    number = play.seated(former, player.pk)
    closed = None
    while True:
        former = await keeper().commit(match_id, partial(rematch.name_one, instead_of=closed))
        new_id = str(former.rematch)
        table = await keeper().create(new_id, partial(rematch.open_table, former, number))
        if table.status != "abandoned":
            await _commit(new_id, partial(rematch.accept, former, number))
            # A new revision of the old table makes its result page show who is waiting.
            await keeper().commit(match_id, lambda table, moment: table.but(touched_at=moment.now))
            return await visit(new_id, player, able_to_slap=False)
        closed = new_id


async def _as_host(match_id: str, player: Player, change: Change) -> Table:
    def if_host(table: Table, moment: Moment) -> Table:
        absence.require_host(table, player.pk)
        return change(table, moment)

    return await _as_visitor(match_id, player, if_host)


async def _as_visitor(match_id: str, player: Player, change: Change) -> Table:
    await visit(match_id, player, able_to_slap=False)
    return await _commit(match_id, change)


async def _commit(match_id: str, change: Change) -> Table:
    """A person's change, which keeps the match from being abandoned."""

    def touching(table: Table, moment: Moment) -> Table:
        changed = change(table, moment)
        return table if changed is table else changed.but(touched_at=moment.now)

    return await keeper().commit(match_id, touching)


async def _note_stray_slap(match_id: str, player: Player, submission: play.Submission) -> None:
    visitor = keeper().presence.at(match_id).get(player.pk)
    if visitor and not slap_round.just_closed(await keeper().table(match_id), submission.arrived_at):
        visitor.stray_slap_at = submission.arrived_at


def _seat_for(player: Player) -> Seat:
    return Seat(player.pk, player.name, player.avatar)
