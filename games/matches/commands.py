"""What a player can ask of a match. Sockets, the API and forms all call these."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.bots import Level
from games.matches import absence, codes, play, rematch, seating, sight, slap_round
from games.matches.audience import Watcher
from games.matches.keeper import Change, keeper, no_such_match
from games.matches.table import Moment, Options, Seat, Table
from games.refusal import Refusal


async def submit(match_id: str, player: Player, submission: play.Submission) -> Table:
    """Makes an action count. When this returns, it is committed."""
    table = await visit(match_id, player, version=submission.version)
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
    is_seated = table.seat_of(player.pk) is not None
    if is_seated and keeper().presence.saw(match_id, player.pk, able_to_slap=able_to_slap):
        return await keeper().catch_up(match_id)
    return table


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
    return sight.view(table, player.pk, keeper().presence.at(table.id))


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
