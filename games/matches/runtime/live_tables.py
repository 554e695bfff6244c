"""The coordinator as ordinary Django code reaches it. The event loop does the work, and the caller waits."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from itertools import product

from django.db.models import QuerySet

from games.lib.bridge import on_loop
from games.matches.domain.table import Moment, Table
from games.matches.models import Match
from games.matches.runtime.cluster import shared_presence
from games.matches.runtime.coordinator import Change, coordinator
from games.matches.runtime.presence import LINGER_SECONDS


def load(match_id: str) -> Table:
    return on_loop(coordinator().table, match_id)


def create(match_id: str, make: Callable[[Moment], Table]) -> Table:
    return on_loop(coordinator().create, match_id, make)


def commit(match_id: str, change: Change) -> Table:
    """It has a commit of its own, which no rollback of the caller's transaction undoes."""
    return on_loop(coordinator().commit, match_id, change)


def commit_each(matches: QuerySet[Match], change: Change) -> None:
    """All together, so that they share a commit."""

    async def commit_all(ids: list[str]) -> None:
        await asyncio.gather(*(coordinator().commit(each, change) for each in ids))

    if ids := list(matches.values_list("id", flat=True)):
        on_loop(commit_all, ids)


def load_with_players(ids: Collection[str]) -> list[tuple[Table, set[int]]]:
    """Each table, with those who are at it."""

    async def load_all() -> list[tuple[Table, set[int]]]:
        await coordinator().load_together(ids)
        return [(await coordinator().table(each), coordinator().presence.at(each)) for each in ids]

    return on_loop(load_all)


def players_at(location: str | None = None) -> set[int]:
    """Who is at a match, a lobby or a board, or with None anywhere, through any process."""

    async def here() -> set[int]:
        presence = coordinator().presence
        return set(presence.here(location)) if location else presence.everyone_here()

    return on_loop(here) | (shared_presence.players(location) if has_other_processes() else set())


def mark_present(locations: Iterable[str], players: Iterable[int], seconds: float = LINGER_SECONDS) -> None:
    async def mark() -> None:
        for location, player in product(locations, players):
            coordinator().presence.saw(location, player, able_to_slap=False, linger=seconds)

    on_loop(mark)


def mark_gone(location: str, player: int) -> None:
    async def mark() -> None:
        coordinator().presence.stop_lingering(location, player)

    on_loop(mark)


def has_other_processes() -> bool:
    return coordinator().cluster is not None


def up_since() -> datetime:
    """When this process started, or last lost the database."""
    return coordinator().up_since
