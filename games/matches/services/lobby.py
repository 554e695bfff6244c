"""Tables that can be joined or watched without a code, and quick play."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from datetime import timedelta
from typing import NamedTuple

import psycopg
from asgiref.sync import sync_to_async
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player, SiteSettings
from games.lib.database import QUICK_PLAY_LOCK, connection_parameters
from games.lib.refusals import Refusal
from games.matches.domain.table import Moment, Options, Table, Visibility
from games.matches.models import Match, with_seats
from games.matches.runtime.coordinator import keeper
from games.matches.runtime.presence import LOBBY
from games.matches.services import setup
from games.matches.services.access import by_a_person

QUICK_WAIT = timedelta(seconds=12)
QUICK_WAIT_ALONE = timedelta(seconds=5)  # A newcomer who is still typing a name is not counted as online.
LISTED = 20
_one_at_a_time = asyncio.Lock()  # Or two who press together would each open a table.


class Listing(NamedTuple):
    waiting: list[Match]
    playing: list[Match]


def listing(player: Player | None) -> Listing:
    matches = _open_to(player).order_by("-created_at")
    newest = with_seats(matches.filter(status="waiting")[: 5 * LISTED])
    waiting = [match for match in newest if _is_worth_joining(match, player)]
    playing = matches.filter(status="playing", pace="live", deserted_since=None)
    return Listing(waiting[:LISTED], with_seats(playing[:LISTED]))


async def look_in(player: Player) -> None:
    keeper().presence.saw(LOBBY, player.pk, able_to_slap=False)


async def quick_play(player: Player, repeat_key: str | None = None) -> Table:
    """A seat with whoever else asks in the next few seconds. Bots take the seats that are left."""
    async with _one_at_a_time, _one_process_at_a_time() if keeper().peers else nullcontext():
        visibility, open_tables = await sync_to_async(_quick_tables)(player)
        for match_id in open_tables:
            with suppress(Refusal):
                return await setup.join(match_id, player, has_code=False, able_to_slap=False)
        options = Options(visibility=visibility)
        table = await setup.create(player, options, [], able_to_slap=False, repeat_key=repeat_key)
        others = await sync_to_async(keeper().players_at)() - {player.pk}
        wait = timedelta() if visibility == "private" else QUICK_WAIT if others else QUICK_WAIT_ALONE

        def set_the_wait(table: Table, moment: Moment) -> Table:
            return table if table.deals_at else table.but(deals_at=moment.now + wait)

        return await by_a_person(table.id, set_the_wait)


@asynccontextmanager
async def _one_process_at_a_time() -> AsyncIterator[None]:
    """After two seconds it goes ahead all the same: a spare table is better than a stuck button."""
    async with await psycopg.AsyncConnection.connect(**connection_parameters(), autocommit=True) as holder:
        with suppress(psycopg.errors.LockNotAvailable):
            await holder.execute(
                f"SET lock_timeout = '2s'; SELECT pg_advisory_lock({QUICK_PLAY_LOCK})".encode()
            )
        yield


def _quick_tables(player: Player) -> tuple[Visibility, list[str]]:
    visibility: Visibility = (
        "group" if player.is_child else "public" if SiteSettings.current().lobby_open else "private"
    )
    found = _open_to(player).filter(status="waiting", visibility=visibility, deals_at__gt=timezone.now())
    return visibility, list(found.order_by("deals_at").values_list("id", flat=True)[:LISTED])


def _open_to(player: Player | None) -> QuerySet[Match]:
    seen = Q(visibility="group", group__in=list(player.roles) if player else [])
    if SiteSettings.current().lobby_open and not (player and player.is_child):
        seen |= Q(visibility="public")
    matches = Match.objects.filter(seen, ended_at=None)
    return matches.exclude(seats__player__in=player.avoided()) if player else matches


def _is_worth_joining(match: Match, player: Player | None) -> bool:
    has_room = len(match.seated) + len(match.expected) < match.capacity
    is_attended = match.pace == "async" or bool(keeper().players_at(match.id))
    return has_room and is_attended and not (player and player.pk in match.removed)
