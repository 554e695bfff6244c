"""Watching a table by its code."""

from django.db.models import QuerySet

from games.accounts.viewers import Viewer
from games.matches import access
from games.matches.actions import newcomers
from games.matches.domain import watching
from games.matches.domain.table import Moment, Table
from games.matches.models import Match
from games.matches.runtime import live_tables


def may_watch(table: Table, viewer: Viewer | None) -> bool:
    """Whether someone who has the table's code may watch. A page asks this before it names anyone there."""
    avoided = newcomers.at(table, viewer).avoided if viewer else ()
    return access.may_see(viewer, table) or access.may_watch_by_code(viewer, table, avoided)


def watch(match_id: str, viewer: Viewer) -> Table:
    """For someone who has given its code. Nothing is stored about one who may see it anyway."""
    avoided = (newcomers.at(live_tables.load(match_id), viewer)).avoided

    def let_in(table: Table, moment: Moment) -> Table:
        if access.may_see(viewer, table):
            return table
        if not access.may_watch_by_code(viewer, table, avoided):
            raise access.not_for_watching(table)
        return watching.add(table, viewer.pk)

    return live_tables.commit(match_id, let_in)


def stop_watching(player: int, matches: QuerySet[Match]) -> None:
    watched = matches.filter(watchers__contains=[player])
    live_tables.commit_each(watched, lambda table, moment: watching.remove(table, {player}))


def stop_watching_each_other(one: int, other: int) -> None:
    for watcher, seated in ((one, other), (other, one)):
        stop_watching(watcher, Match.objects.filter(seats__player=seated))
