import asyncio
import random
from contextlib import AsyncExitStack

import aiohttp
import pytest

from games import engine
from tests.support.client import react
from tests.support.forms import Visitor

HANDS = ["red-slap red blue blue", "red red green", "red red purple"]
RED = {"type": "play", "card": "red"}
SLAP_CARD = {"type": "play", "card": "red-slap"}


@pytest.mark.parametrize("seats", [2, 4, 10])
async def test_a_whole_match_shows_each_seat_every_move_and_only_its_own_cards(anyone, seats):
    match, players = await anyone.table(seats)
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(player.socket(match)) for player in players]
        await asyncio.gather(*(socket.play_to_the_end(random.Random(seats)) for socket in sockets))

    record = await players[0].get(f"/matches/{match}/record")
    for seat, socket in enumerate(sockets):
        assert socket.moves == [engine.seen_by(move, seat) for move in record["moves"]]
        for view in [message["view"] for message in socket.heard if message["type"] == "view"][::7]:
            state = engine.replay(record, record["moves"][: view["version"]])
            assert view["hand"] == list(state.hands[seat])
    assert sockets[0].view["winner"] == record["winner"] is not None


async def test_the_slap_that_arrives_last_wins_if_it_was_quicker(rigging):
    match, players = await rigging.table("red", HANDS)
    async with (
        players[0].socket(match) as giver,
        players[1].socket(match) as near,
        players[2].socket(match) as far,
    ):
        await giver.act(SLAP_CARD)
        await react(750)
        assert (await near.act({"type": "slap", "ms": 740}, version=1))["type"] == "ack"
        assert (await far.act({"type": "slap", "ms": 700}, version=1))["type"] == "ack"
        await giver.until_view(lambda view: view["version"] == 2)

    assert (giver.moves[-1]["times"], giver.moves[-1]["loser"]) == ({"1": 740, "2": 700}, 1)
    assert [message["view"]["version"] for message in giver.heard if message["type"] == "view"] == [0, 1, 2]


async def test_a_late_slap_is_stale_but_a_repeated_one_is_acknowledged(rigging):
    match, players = await rigging.table("red", HANDS, bots=["easy"], bot_delay_ms=0)
    slap = {"type": "slap", "ms": 300}
    async with players[1].socket(match) as racer:
        await players[0].act(match, 0, SLAP_CARD)
        await racer.act(slap, version=1, action_id="once")

        assert (await racer.act(slap, version=1, action_id="once"))["type"] == "ack"
        assert (await racer.act(slap, version=1))["code"] == "stale"


async def test_after_brings_the_moves_that_were_missed(rigging):
    match, players = await rigging.table("red", HANDS)
    await players[0].act(match, 0, RED)
    await players[1].act(match, 1, RED)

    async with players[2].socket(match, "?after=1") as caught_up, players[2].socket(match) as fresh:
        assert (caught_up.moves, fresh.moves) == ([{"seat": 1, **RED}], [])


async def test_a_turn_that_runs_out_is_covered_and_opening_a_socket_ends_the_cover(rigging):
    match, players = await rigging.table("red", ["red red blue", "red red green"], turn_seconds=5)
    async with players[1].socket(match) as waiting:
        view = await waiting.until_view(lambda view: view["version"] == 1)
        assert (waiting.moves, view["seats"][0]["covered"]) == ([{"seat": 0, **RED, "cover": True}], True)

        async with players[0].socket(match) as back:
            assert not back.view["seats"][0]["covered"]


async def test_even_a_refused_action_ends_a_cover(rigging):
    match, players = await rigging.table("red", HANDS, turn_seconds=None)
    rigging.sql("UPDATE matches_seat SET covered = true WHERE match_id = %s AND number = 2", match)
    assert (await players[2].view(match, "?after=1"))["seats"][2]["covered"]

    assert (await players[2].act(match, 0, RED)).refusal == (409, "not_your_turn")

    assert not (await players[2].view(match))["seats"][2]["covered"]


async def test_someone_removed_from_a_table_is_told_to_stop(anyone):
    match, (host, friend) = await anyone.table(2, start=False)
    async with friend.socket(match) as socket:
        await host.ask("DELETE", f"/matches/{match}/seats/1")

        assert await socket.until("closed") == {"type": "closed", "code": 4403}


async def is_let_in(caller, match, query="", **options):
    try:
        async with caller.socket(match, query, **options):
            return True
    except aiohttp.WSServerHandshakeError as error:
        status = error.status
    assert status == 403
    return False


async def test_the_handshake_checks_the_token_the_match_and_the_origin(anyone):
    match, (host, _) = await anyone.table(2)

    assert await is_let_in(host, match, origin=anyone.url)
    assert not await is_let_in(host, match, origin="http://elsewhere.example")
    assert not await is_let_in(host, match, headers={"Authorization": "Bearer wrong"})
    assert not await is_let_in(host, match, "?after=x")
    assert not await is_let_in(host, "no/such/path")
    assert not await is_let_in(anyone, match, origin=anyone.url)
    assert not await is_let_in(await anyone.guest(), match)


async def test_a_cookie_needs_the_sites_own_origin_and_stops_working_on_logout(anyone, server):
    async with Visitor(server.url) as visitor:
        match = await visitor.play_now()
        cookie = {"Cookie": visitor.cookie_header}
        for origin in (None, "null", "http://elsewhere.example", f"http://127.0.0.1:{server.port + 1}"):
            assert not await is_let_in(anyone, match, headers=cookie, origin=origin)

        async with anyone.socket(match, headers=cookie, origin=server.url) as socket:
            await visitor.submit("/accounts/logout/")

            assert await socket.until("closed") == {"type": "closed", "code": 4401}
