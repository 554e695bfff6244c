"""The path of a change, against a real Postgres. Two coordinators stand for two processes."""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import current_thread

import psycopg
import pytest
from asgiref.sync import sync_to_async
from django.db import connection

from games import engine
from games.accounts.models import Player
from games.bots import hard
from games.engine import legal
from games.lib import clock
from games.lib.database import connection_parameters
from games.matches import models
from games.matches.domain import codes, play, seating
from games.matches.domain.table import Options, Seat
from games.matches.runtime import bot_thread
from games.matches.runtime.coordinator import Coordinator
from tests.support.client import eventually
from tests.support.positions import deal_of
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def seats():
    players = [Player.objects.create_user(name) for name in ("Ani", "Davit", "Nare")]
    yield [Seat(player.pk, player.name, player.avatar) for player in players]
    connection.close()


@pytest.fixture
async def coordinators():
    both = Coordinator(), Coordinator()
    yield both
    for coordinator in both:
        await coordinator.close()


async def dealt(coordinator, seats):
    match_id = codes.new_id()
    await coordinator.create(match_id, partial(seating.open_table, match_id, seats[0], Options(), []))
    for seat in seats[1:]:
        await coordinator.commit(match_id, lambda table, moment, seat=seat: seating.join(table, seat))
    return await coordinator.commit(match_id, seating.start)


def first_legal(table, action_id):
    turn = table.state.turn
    submission = play.Submission(action_id, table.version, legal(table.state, turn)[0], table.waiting_since)
    return lambda current, moment: play.act(current, table.seats[turn].player, submission, moment)


def stored_moves(match_id):
    with psycopg.connect(**connection_parameters()) as other:
        query = f"SELECT count(*) FROM {models.Move._meta.db_table} WHERE match_id = %s"
        return other.execute(query, [match_id]).fetchone()[0]


class Subscriber:
    def __init__(self):
        self.heard = []

    def table_changed(self, table):
        self.heard.append((table.version, stored_moves(table.id)))


async def test_a_stored_table_loads_as_it_was(coordinators, seats):
    coordinator = coordinators[0]
    table = await dealt(coordinator, seats)
    for seat in seats:
        coordinator.presence.saw(table.id, seat.player, able_to_slap=True)
    while not table.slap_round and not table.has_ended:
        table = await coordinator.commit(table.id, first_legal(table, f"move {table.version}"))

    assert await coordinator.repository.load(table.id) == await coordinator.run_due(table.id)


async def test_nobody_hears_of_a_move_before_it_is_committed(coordinators, seats):
    coordinator, subscriber = coordinators[0], Subscriber()
    table = await dealt(coordinator, seats)

    with coordinator.subscribers.subscribe(table.id, subscriber):
        after = await coordinator.commit(table.id, first_legal(table, "a"))

    assert subscriber.heard == [(after.version, after.version)]


async def test_of_two_processes_that_act_on_one_version_exactly_one_succeeds(coordinators, seats):
    table = await dealt(coordinators[0], seats)
    await coordinators[1].table(table.id)

    results = await asyncio.gather(
        *(
            coordinator.commit(table.id, first_legal(table, f"from {id(coordinator)}"))
            for coordinator in coordinators
        ),
        return_exceptions=True,
    )

    [winner] = [result for result in results if not isinstance(result, Exception)]
    assert [result.code for result in results if result is not winner] == ["stale"]
    assert stored_moves(table.id) == winner.version


async def test_an_id_that_another_process_stored_is_a_repeat(coordinators, seats):
    table = await dealt(coordinators[0], seats)
    await coordinators[1].table(table.id)

    first, second = [
        await coordinator.commit(table.id, first_legal(table, "same")) for coordinator in coordinators
    ]

    assert second.moves == first.moves


async def test_a_caller_who_hangs_up_does_not_stop_the_others_hearing(coordinators, seats):
    coordinator, subscriber = coordinators[0], Subscriber()
    table = await dealt(coordinator, seats)

    with coordinator.subscribers.subscribe(table.id, subscriber):
        call = asyncio.create_task(coordinator.commit(table.id, first_legal(table, "a")))
        await asyncio.sleep(0)
        call.cancel()
        after = await coordinator.run_due(table.id)

    assert subscriber.heard == [(after.version, after.version)] != [(0, 0)]


async def test_a_code_that_is_taken_is_drawn_again(coordinators, seats, monkeypatch):
    monkeypatch.setattr(codes, "new_code", iter(["CCCCCC", "CCCCCC", "FFFFFF"]).__next__)

    assert [(await dealt(coordinators[0], seats)).code for _ in range(2)] == ["CCCCCC", "FFFFFF"]


@pytest.mark.parametrize("match_id", ["a" * 12, "nul\0", ""])
async def test_an_unknown_match_is_not_found(coordinators, match_id):
    with refused("not_found"):
        await coordinators[0].table(match_id)


@pytest.mark.parametrize(("longest_queue", "expected"), [(20, {"thinker_0"}), (0, set())])
async def test_a_hard_bot_thinks_off_the_loop_or_when_busy_not_at_all(
    coordinators, seats, monkeypatch, longest_queue, expected
):
    coordinator, threads, choose = coordinators[0], set(), hard.choose
    monkeypatch.setattr(bot_thread, "LONGEST_QUEUE", longest_queue)
    monkeypatch.setattr(hard, "choose", lambda *given: threads.add(current_thread().name) or choose(*given))
    match_id, options = codes.new_id(), Options(pace="async")
    await coordinator.create(match_id, partial(seating.open_table, match_id, seats[0], options, ["hard"] * 3))

    table = await coordinator.commit(match_id, seating.start)
    while table.version < 20:
        table = await coordinator.commit(match_id, first_legal(table, f"move {table.version}"))

    assert threads == expected


async def test_writes_that_wait_together_share_a_commit_and_a_bad_one_fails_alone(coordinators, seats):
    coordinator = coordinators[0]
    tables = [await dealt(coordinator, seats) for _ in range(4)]

    await asyncio.gather(*(coordinator.commit(table.id, first_legal(table, "a")) for table in tables))
    with psycopg.connect(**connection_parameters()) as other:
        assert other.execute("SELECT count(DISTINCT xmin::text) FROM matches_move").fetchone() == (1,)

    results = await asyncio.gather(
        coordinator.commit(tables[0].id, lambda table, moment: table.with_seat(1, head_start_ms=10**6)),
        coordinator.commit(tables[1].id, lambda table, moment: table.with_seat(1, head_start_ms=100)),
        return_exceptions=True,
    )
    assert isinstance(results[0], psycopg.DataError)
    assert (await coordinator.repository.load(tables[1].id)).seats[1].head_start_ms == 100


async def test_a_locked_row_holds_up_only_its_own_match(coordinators, seats):
    coordinator = coordinators[0]
    tables = [await dealt(coordinator, seats) for _ in range(2)]

    with psycopg.connect(**connection_parameters()) as other:
        other.execute("SELECT FROM matches_match WHERE id = %s FOR UPDATE", [tables[0].id])
        stuck, free = (
            asyncio.create_task(coordinator.commit(each.id, first_legal(each, "a"))) for each in tables
        )
        assert (await free).version
        assert not stuck.done()

    assert (await stuck).version == stored_moves(tables[0].id)


async def test_a_change_gives_up_on_a_row_that_stays_locked(coordinators, seats, monkeypatch):
    monkeypatch.setattr("games.matches.runtime.coordinator.LOCKED_ROW_TRIES", 2)
    coordinator = coordinators[0]
    table, up_since = await dealt(coordinator, seats), coordinator.up_since

    with psycopg.connect(**connection_parameters()) as other:
        other.execute("SELECT FROM matches_match WHERE id = %s FOR UPDATE", [table.id])
        with refused("unavailable"):
            await coordinator.commit(table.id, first_legal(table, "a"))

    assert (stored_moves(table.id), coordinator.up_since) == (0, up_since)


async def test_bots_play_on_when_the_clock_is_set_back(coordinators, seats, monkeypatch):
    coordinator, match_id = coordinators[0], codes.new_id()
    coordinator.presence.saw(match_id, seats[0].player, able_to_slap=False)
    await coordinator.create(
        match_id, partial(seating.open_table, match_id, seats[0], Options(bot_delay_ms=50), ["easy"])
    )
    deal = deal_of("red", ["red blue", "red green"])
    table = await coordinator.commit(
        match_id,
        lambda table, moment: seating.start(table, moment).replace(deal=deal, game=engine.begin(deal)),
    )
    await coordinator.commit(match_id, first_legal(table, "a"))

    monkeypatch.setattr(clock, "now", lambda: datetime.now(UTC) - timedelta(hours=1))

    async def has_the_bot_moved():
        return stored_moves(match_id) == 2

    await eventually(has_the_bot_moved)


async def test_presence_refuses_any_thread_but_the_loops(coordinators):
    coordinators[0].presence.saw("lobby", 7, able_to_slap=False)

    assert coordinators[0].presence.at("lobby") == {7}
    with pytest.raises(RuntimeError):
        await sync_to_async(coordinators[0].presence.at)("lobby")


async def test_seating_a_player_who_has_just_been_deleted_is_refused(coordinators, seats):
    match_id = codes.new_id()
    await coordinators[0].create(match_id, partial(seating.open_table, match_id, seats[0], Options(), []))

    with refused("stale"):
        await coordinators[0].commit(
            match_id, lambda table, moment: seating.join(table, Seat(10**9, "Gone", "fox"))
        )
