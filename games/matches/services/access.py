"""A player coming to a match: whether they may see it, their presence, and their view."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from games.accounts.models import Player
from games.lib.tasks import with_orm
from games.matches.domain import attendance, permissions, play, player_view
from games.matches.domain.table import NO_SEAT, Moment, Table
from games.matches.runtime.coordinator import Change, keeper, no_such_match
from games.matches.runtime.subscribers import Watcher

_public_views: dict[tuple[str, int, str], player_view.View] = {}


async def visit(
    match_id: str,
    player: Player,
    *,
    able_to_slap: bool = True,
    version: int = 0,
    revision: int = 0,
    latest: bool = True,
) -> Table:
    """The match, for someone who may see it. If they sit there, they now count as present."""
    table = await keeper().table(match_id, version=version, revision=revision, latest=latest)
    if table.seat_of(player.pk) is None:
        if not await may_see(table, player):
            raise no_such_match()
        return table
    has_arrived = keeper().presence.saw(match_id, player.pk, able_to_slap=able_to_slap)
    keeper().presence.note(match_id, player.pk, slap_for_me=player.slap_for_me)
    await share_presence(match_id)
    return await keeper().catch_up(match_id) if has_arrived else table


async def share_presence(match_id: str) -> None:
    """Whichever process is asked next must know."""
    if peers := keeper().peers:
        await peers.share_presence_at(match_id)


async def may_see(table: Table, player: Player) -> bool:
    if table.seat_of(player.pk) is not None:
        return True
    if not {"roles", "moderates"} <= vars(player).keys():
        await with_orm(player.load_powers)
    return permissions.may_see(table, player)


@contextmanager
def attending(table: Table, player: Player, watcher: Watcher) -> Iterator[None]:
    """For as long as a socket or a poll is open."""
    is_seated = table.seat_of(player.pk) is not None
    with (
        keeper().audience.including(table.id, watcher),
        keeper().presence.connected(table.id, player.pk) if is_seated else nullcontext(),
    ):
        yield


def view(table: Table, player: Player, public: player_view.View | None = None) -> player_view.View:
    public = public or player_view.spectators_view(table, keeper().presence.at(table.id))
    return player_view.as_seen_by(player.pk, table, public)


def view_for_a_socket(table: Table, player: Player, language: str) -> player_view.View:
    """A table's sockets are all told in one turn of the loop, and share the work on the public part."""
    if not _public_views:
        asyncio.get_running_loop().call_soon(_public_views.clear)
    key = table.id, table.revision, language
    if key not in _public_views:
        _public_views[key] = player_view.spectators_view(table, keeper().presence.at(table.id))
    return view(table, player, _public_views[key])


async def as_host(match_id: str, player: Player, change: Change) -> Table:
    def if_host(table: Table, moment: Moment) -> Table:
        attendance.require_host(table, player.pk)
        return change(table, moment)

    return await as_visitor(match_id, player, if_host)


async def as_visitor(match_id: str, player: Player, change: Change) -> Table:
    await visit(match_id, player, able_to_slap=False)
    return await by_a_person(match_id, change)


async def by_a_person(match_id: str, change: Change) -> Table:
    """Such a change keeps the match from being abandoned."""

    def touching(table: Table, moment: Moment) -> Table:
        changed = change(table, moment)
        return table if changed is table else changed.but(touched_at=moment.now)

    return await keeper().commit(match_id, touching)


def only_once(repeat_key: str | None, change: Change) -> Change:
    """For a change that would add up. Its receipt is stored in the same statement."""
    if repeat_key is None:
        return change
    receipt = NO_SEAT, play.digest(repeat_key)

    def unless_repeated(table: Table, moment: Moment) -> Table:
        if receipt in table.receipts:
            return table
        return change(table, moment).but(receipts=table.receipts | {receipt})

    return unless_repeated
