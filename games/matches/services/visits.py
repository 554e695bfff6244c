"""A player coming to a match: whether they may see it, their presence, and their view."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from asgiref.sync import async_to_sync
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches import access
from games.matches.domain import permissions, player_view, watching
from games.matches.domain.table import Moment, Table
from games.matches.models import Match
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


async def may_watch(table: Table, viewer: Viewer | None) -> bool:
    """With its code. For a page, which asks before it names anyone there."""
    avoided = (await newcomer_at(table, viewer)).avoided if viewer else ()
    return access.may_see(viewer, table) or access.may_watch_by_code(viewer, table, avoided)


async def watch(match_id: str, viewer: Viewer) -> Table:
    """For someone who has given its code. Nothing is stored about one who may see it anyway."""
    avoided = (await newcomer_at(await coordinator().table(match_id), viewer)).avoided

    def let_in(table: Table, moment: Moment) -> Table:
        if access.may_see(viewer, table):
            return table
        if not access.may_watch_by_code(viewer, table, avoided):
            raise access.not_for_watching(table)
        return watching.add(table, viewer.pk)

    return await coordinator().commit(match_id, let_in)


def stop_watching(player: int, matches: QuerySet[Match]) -> None:
    for match_id in matches.filter(watchers__contains=[player]).values_list("id", flat=True):
        async_to_sync(coordinator().commit)(match_id, lambda table, moment: watching.remove(table, {player}))


def stop_watching_each_other(one: int, other: int) -> None:
    for watcher, seated in ((one, other), (other, one)):
        stop_watching(watcher, Match.objects.filter(seats__player=seated))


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


def is_welcome(table: Table, viewer: Viewer) -> bool:
    """For a page, which asks before it offers a seat. Taking the seat asks again."""
    return permissions.is_welcome(table, async_to_sync(newcomer_at)(table, viewer))


async def newcomer_at(table: Table, viewer: Viewer) -> permissions.Newcomer:
    """They must also keep away from a guest there who is beside a child, and to whom they are a stranger."""
    newcomer = await coordinator().repository.newcomer(viewer)
    seated = await viewers.aof_each(coordinator().pool, set(table.people) - {viewer.pk})
    shielded = {each.pk for each in seated if each.circle is not None and viewer.pk not in each.circle}
    return newcomer._replace(avoided=newcomer.avoided | shielded)


def _why_not(viewer: Viewer, table: Table) -> Refusal:
    if table.seat_of(viewer.pk) is not None:
        return access.guests_meet_no_strangers()
    if viewer.pk in table.removed:
        return Refusal("not_found", _("You have been taken off this table."))
    return no_such_match()
