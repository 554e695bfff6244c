"""A player coming to a match: whether they may see it, their presence, and their view."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.utils.translation import gettext as _

from games.accounts.viewers import Viewer
from games.lib.bridge import on_loop
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.domain import player_view, watching
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator, no_such_match
from games.matches.runtime.subscribers import Subscriber

_public_views: dict[tuple[str, int, str], player_view.View] = {}


async def visit(
    match_id: str,
    viewer: Viewer,
    *,
    able_to_slap: bool = True,
    version: int = 0,
    revision: int = 0,
    latest: bool = True,
) -> Table:
    """The match, for someone who may see it. If they sit there, they now count as present."""
    table = await coordinator().table(match_id, version=version, revision=revision, latest=latest)
    if not access.may_see(viewer, table):
        raise _why_not(viewer, table)
    if table.seat_of(viewer.pk) is None:
        return table
    if viewer.circle is not None and (strangers := set(table.watchers) - viewer.circle):
        # They began to watch before a managed child came onto this guest's device.
        table = await coordinator().commit(match_id, lambda table, moment: watching.remove(table, strangers))
    has_arrived = coordinator().presence.saw(match_id, viewer.pk, able_to_slap=able_to_slap)
    coordinator().presence.note(match_id, viewer.pk, slap_for_me=viewer.player.slap_for_me)
    await share_presence(match_id)
    return await coordinator().run_due(match_id) if has_arrived or table.begins_at else table


def look(match_id: str, viewer: Viewer, *, able_to_slap: bool = False) -> Table:
    """`visit`, for ordinary Django code."""
    return on_loop(visit, match_id, viewer, able_to_slap=able_to_slap)


def view_for_a_page(table: Table, viewer: Viewer) -> player_view.View:
    """A view says who is present, which may be read only on the event loop."""

    async def read() -> player_view.View:
        return view(table, viewer)

    return on_loop(read)


async def share_presence(match_id: str) -> None:
    """The player's next request may reach another process, which must know that they are here."""
    if cluster := coordinator().cluster:
        await cluster.share_presence_at(match_id)


@contextmanager
def subscribed(table: Table, viewer: Viewer, subscriber: Subscriber) -> Iterator[None]:
    """For as long as a socket or a poll is open."""
    is_seated = table.seat_of(viewer.pk) is not None
    with (
        coordinator().subscribers.subscribe(table.id, subscriber),
        coordinator().presence.connected(table.id, viewer.pk) if is_seated else nullcontext(),
    ):
        yield


def view(table: Table, viewer: Viewer, public: player_view.View | None = None) -> player_view.View:
    seen = player_view.as_seen_by(viewer.pk, table, public or spectators_view(table))
    return seen if access.may_hear_phrases(viewer, table) else {**seen, "phrases": []}


def spectators_view(table: Table) -> player_view.View:
    return player_view.spectators_view(table, coordinator().presence.at(table.id))


def view_for_a_socket(table: Table, viewer: Viewer, language: str) -> player_view.View:
    """A table's sockets are all told in one turn of the loop, and share the work on the public part."""
    if not _public_views:
        asyncio.get_running_loop().call_soon(_public_views.clear)
    key = table.id, table.revision, language
    if key not in _public_views:
        _public_views[key] = spectators_view(table)
    return view(table, viewer, _public_views[key])


def _why_not(viewer: Viewer, table: Table) -> Refusal:
    if table.seat_of(viewer.pk) is not None:
        return access.guests_meet_no_strangers()
    if viewer.pk in table.removed:
        return Refusal("not_found", _("You have been taken off this table."))
    return no_such_match()
