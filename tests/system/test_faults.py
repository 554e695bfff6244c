"""A real server, while the database or another process gets in its way."""

import asyncio
import random

import psycopg
import pytest
from psycopg.types.json import Jsonb

from games import engine
from games.bots import self_play
from games.matches.runtime.presence import LINGER_SECONDS
from tests.support.client import Caller, eventually, new_name
from tests.support.forms import PASSWORD, Visitor
from tests.support.server import Server

RED = {"type": "play", "card": "red"}
HANDS = ["red red red-switch blue", "red red red-switch green"]


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("mishaps"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("site"), **variables) as server:
        yield server


@pytest.fixture
def database(server):
    with psycopg.connect(server.variables["DATABASE_URL"]) as connection:
        yield connection


async def is_waiting_for_a_lock(rigging):
    return rigging.sql(
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )


async def test_a_full_disk_is_a_503_with_its_cause_in_the_log(new_database, tmp_path):
    """Postgres raises the same class of error for these two limits as it does for a full disk."""
    url = new_database("full_disk")
    with Server(tmp_path, DATABASE_URL=url) as server, psycopg.connect(url, autocommit=True) as operator:
        operator.execute(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql"
            " AS $$BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END$$;"
            " CREATE TRIGGER fail BEFORE INSERT ON accounts_session EXECUTE FUNCTION fail()"
        )
        async with Visitor(server.url) as visitor:
            assert (await visitor.submit("/", name=new_name())).status == 503
            assert "No space left on device" in server.output

            operator.execute("ALTER DATABASE full_disk SET temp_file_limit = 0")
            operator.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = 'full_disk' AND pid <> pg_backend_pid()"
            )

            async def reads_again():
                return (await visitor.open("/")).status == 200

            await eventually(reads_again)
            assert (await visitor.open("/healthz")).status == 503
        assert "Traceback" not in server.output


def long_match(moves):
    """A deal, and moves in which both seats draw whenever they can, so that nobody wins."""
    chance = random.Random(1)
    deal = engine.shuffle_and_deal(2, chance, rules={"may_draw": True})
    state, made = engine.begin(deal), []
    while len(made) < moves or state.phase != "turn":
        if state.phase == "slap":
            state, move = self_play.settle_by_lot(state, chance)
        else:
            legal = engine.legal(state, state.turn)
            draws = [
                action for action in legal if action["type"] == "draw" and len(state.hands[state.turn]) < 12
            ]
            state, move = engine.apply(state, state.turn, chance.choice(draws or legal), chance)
        made.append(move)
    return deal, made


@pytest.mark.parametrize("moves", [1500, 12_000])
async def test_a_socket_brings_every_move_of_a_very_long_match(anyone, rigging, database, moves):
    match, (player, _) = await anyone.table(2, start=False, turn_seconds=None)
    deal, made = long_match(moves)
    database.execute("INSERT INTO matches_deal VALUES (%s, %s)", [match, Jsonb(deal)])
    database.cursor().executemany(
        "INSERT INTO matches_move (match_id, version, data) VALUES (%s, %s, %s)",
        [(match, version, Jsonb(move)) for version, move in enumerate(made, 1)],
    )
    database.commit()
    rigging.change(match, "status = 'playing', started_at = now()")
    await player.view(match, "?after=1")

    async with player.socket(match, "?after=0") as socket:
        await socket.raw.send_json({"type": "ping", "n": 1})
        await socket.until("pong")

    assert socket.moves == [engine.seen_by(move, 0) for move in made]


async def test_deleting_a_player_who_has_a_match_open_logs_nothing(visitor, server):
    await visitor.sign_up()
    match = await visitor.play_now()
    await visitor.api(f"/matches/{match}/seen", {"version": 0})
    await visitor.open(f"/matches/{match}/")
    logged = server.output

    await visitor.submit("/me/delete/", password=PASSWORD)
    await asyncio.sleep(LINGER_SECONDS + 1)  # Their visit is stored when they count as gone.

    assert "Could not" not in server.output.removeprefix(logged)


async def test_one_locked_row_does_not_stall_the_sweep(anyone, rigging, database):
    (locked, _), (free, _) = [await anyone.table(2, start=False) for _ in range(2)]
    long_ago = "touched_at = now() - interval '31 days'"
    rigging.change(locked, long_ago)
    database.execute("SELECT FROM matches_match WHERE id = %s FOR UPDATE", [locked])
    await eventually(lambda: is_waiting_for_a_lock(rigging))

    rigging.change(free, long_ago)

    async def is_abandoned(match):
        return rigging.sql("SELECT status FROM matches_match WHERE id = %s", match) == [("abandoned",)]

    await eventually(lambda: is_abandoned(free))
    database.rollback()
    await eventually(lambda: is_abandoned(locked))


async def test_a_change_that_was_under_way_does_not_bring_an_old_name_back(anyone, rigging, database):
    match, (host,) = await anyone.table(1, start=False, seats=3)
    joiner, code, renamed = await anyone.guest(), (await host.view(match))["code"], new_name()
    own_match = (await joiner.post("/matches"))["id"]

    async def has_heard():
        return (await joiner.view(own_match))["seats"][0]["name"] == renamed

    database.execute("SELECT FROM matches_match WHERE id = %s FOR UPDATE", [match])
    joining = asyncio.create_task(joiner.post("/join", {"code": code}))
    await eventually(lambda: is_waiting_for_a_lock(rigging))

    rigging.sql("UPDATE accounts_player SET name = %s WHERE id = %s", renamed, joiner.id)
    rigging.sql("SELECT pg_notify('player_changed', %s)", str(joiner.id))
    await eventually(has_heard)
    database.rollback()
    await joining

    assert [seat["name"] for seat in (await host.view(match))["seats"]] == [host.name, renamed]


async def test_two_processes_with_no_redis_show_each_others_moves(server, rigging, http, tmp_path):
    match, (first, second) = await rigging.table("red", HANDS, turn_seconds=None)
    async with first.socket(match) as here:
        with Server(tmp_path, **server.variables) as other:
            elsewhere = Caller(http, other.url, second.headers["Authorization"].split()[1])
            async with elsewhere.socket(match) as there, asyncio.timeout(15):
                await here.act(RED)
                await there.until_view(lambda view: view["version"] == 1)
                await there.act(RED)
                await here.until_view(lambda view: view["version"] == 2)

                assert here.view["present"] == there.view["present"] == [0, 1]
            assert "REDIS_URL" in other.output
