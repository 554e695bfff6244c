"""A player coming to a match: whether they may see it, their presence, and their view."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from asgiref.sync import async_to_sync
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.lib.tasks import in_thread
from games.matches.domain import permissions, player_view
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator, no_such_match
from games.matches.runtime.subscribers import Subscriber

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
    table = await coordinator().table(match_id, version=version, revision=revision, latest=latest)
    if table.seat_of(player.pk) is None:
        if not await may_see(table, player):
            was_removed = player.pk in table.removed
            raise (
                Refusal("not_found", _("You have been taken off this table."))
                if was_removed
                else no_such_match()
            )
        return table
    has_arrived = coordinator().presence.saw(match_id, player.pk, able_to_slap=able_to_slap)
    coordinator().presence.note(match_id, player.pk, slap_for_me=player.slap_for_me)
    await share_presence(match_id)
    return await coordinator().run_due(match_id) if has_arrived or table.begins_at else table


async def share_presence(match_id: str) -> None:
    """The player's next request may reach another process, which must know that they are here."""
    if cluster := coordinator().cluster:
        await cluster.share_presence_at(match_id)


async def may_see(table: Table, player: Player) -> bool:
    if table.seat_of(player.pk) is not None:
        return True
    if not {"roles", "moderates"} <= vars(player).keys():
        await in_thread(player.load_roles)
    return permissions.may_see(table, player)


@contextmanager
def subscribed(table: Table, player: Player, subscriber: Subscriber) -> Iterator[None]:
    """For as long as a socket or a poll is open."""
    is_seated = table.seat_of(player.pk) is not None
    with (
        coordinator().subscribers.subscribe(table.id, subscriber),
        coordinator().presence.connected(table.id, player.pk) if is_seated else nullcontext(),
    ):
        yield


def view(table: Table, player: Player, public: player_view.View | None = None) -> player_view.View:
    return player_view.as_seen_by(player.pk, table, public or spectators_view(table))


def spectators_view(table: Table) -> player_view.View:
    return player_view.spectators_view(table, coordinator().presence.at(table.id))


def view_for_a_socket(table: Table, player: Player, language: str) -> player_view.View:
    """A table's sockets are all told in one turn of the loop, and share the work on the public part."""
    if not _public_views:
        asyncio.get_running_loop().call_soon(_public_views.clear)
    key = table.id, table.revision, language
    if key not in _public_views:
        _public_views[key] = spectators_view(table)
    return view(table, player, _public_views[key])


def is_welcome(table: Table, player: Player) -> bool:
    """For a page, which asks before it offers a seat. Taking the seat asks again."""
    return permissions.is_welcome(table, async_to_sync(coordinator().repository.newcomer)(player))
