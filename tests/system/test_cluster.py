"""Two real server processes and a real Valkey, with each table's players split between them."""

import asyncio
import random
from contextlib import AsyncExitStack

import pytest

from tests.support.client import Caller, eventually, new_name, react
from tests.support.fleet import fleet
from tests.support.forms import Visitor
from tests.support.school import School
from tests.support.subscriptions import listening

RED, SLAP = {"type": "play", "card": "red"}, {"type": "play", "card": "red-slap"}
HANDS = ["red red red-slap blue", "red red green", "red red purple"]


@pytest.fixture(scope="module")
def site(new_database, tmp_path_factory):
    with fleet(tmp_path_factory.mktemp("fleet"), new_database("fleet")) as (servers, valkey):
        yield servers, valkey
        assert "Traceback" not in servers[1].output


@pytest.fixture
def shared_server(site):
    return site[0][0]


@pytest.fixture
def other(site):
    return site[0][1]


@pytest.fixture
def elsewhere(other):
    """The same player, calling the other process."""

    def move(player):
        moved = Caller(player.http, other.url)
        moved.headers = player.headers
        return moved

    return move


@pytest.fixture
async def split(elsewhere):
    """A socket for each player, on each process in turn."""
    async with AsyncExitStack() as stack:

        async def connect(match, players):
            return [
                await stack.enter_async_context((elsewhere(player) if number % 2 else player).socket(match))
                for number, player in enumerate(players)
            ]

        yield connect


async def test_a_whole_match_and_every_move_is_seen_once_on_both(anyone, split, rigging):
    match, players = await anyone.table(4, bots=["hard"], bot_delay_ms=0, rules={"hand_size": 5})
    sockets = await split(match, players)
    joined_at = [socket.view["version"] for socket in sockets]

    await asyncio.gather(*(socket.play_to_the_end(random.Random(1)) for socket in sockets))

    record = await players[0].get(f"/matches/{match}/record")
    assert [len(socket.moves) for socket in sockets] == [len(record["moves"]) - at for at in joined_at]
    assert not any(move.get("cover") for move in record["moves"])


async def test_what_one_process_has_answered_the_other_knows_at_once(anyone, elsewhere):
    match, (host,) = await anyone.table(1, start=False, seats=3)
    code, friend = (await elsewhere(host).view(match))["code"], await anyone.guest()

    await friend.post("/join", {"code": code})
    assert (await elsewhere(friend).view(match))["you"] == 1
    await host.post(f"/matches/{match}/bots")
    started = await elsewhere(host).post(f"/matches/{match}/start")

    assert len(started["seats"]) == 3
    assert (await host.view(match))["status"] == "playing"


async def test_a_slap_round_times_the_racers_on_both(rigging, split):
    giver, far, near = await split(*await rigging.table("red", HANDS))

    await giver.act(SLAP)
    await asyncio.gather(*(racer.until_view(lambda view: view["phase"] == "slap") for racer in (far, near)))
    await react(500)
    await asyncio.gather(far.act({"type": "slap", "ms": 300}), near.act({"type": "slap", "ms": 450}))

    await giver.until_view(lambda view: view["version"] == 2)
    assert (giver.moves[-1]["times"], giver.moves[-1]["loser"]) == ({"1": 300, "2": 450}, 2)


async def test_hammering_on_one_is_a_false_start_in_a_round_that_the_other_opens(rigging, split):
    giver, far, near = await split(*await rigging.table("red", HANDS))

    assert (await far.act({"type": "slap", "ms": 200}))["code"] == "false_slap"
    await giver.act(SLAP)
    for racer in (far, near):
        await racer.until_view(lambda view: view["phase"] == "slap")
        await react(200)
        await racer.act({"type": "slap", "ms": 200})

    await giver.until_view(lambda view: view["version"] == 2)
    assert giver.moves[-1]["false_starts"] == [1]


async def test_presence_and_phrases_cross_over(anyone, elsewhere):
    match, (host,) = await anyone.table(1, start=False, seats=3)
    friend = elsewhere(await anyone.guest())

    async with host.socket(match) as socket:
        await friend.post("/join", {"code": socket.view["code"]})
        await friend.post(f"/matches/{match}/phrases", {"phrase": "hello"})
        await socket.until_view(lambda view: view["phrases"])
        assert (await host.view(match))["present"] == [0, 1]

        while (await socket.until("presence"))["present"] != [0]:
            pass
    assert socket.view["phrases"][0]["phrase"] == "hello"


async def test_a_turn_runs_out_once_and_the_bot_after_it_moves_once(rigging, split):
    match, players = await rigging.table("red", [*HANDS, "red red"][1:], bots=["easy"], turn_seconds=5)
    idle, waiting = await split(match, players)

    await waiting.until_view(lambda view: view["turn"] == 1)
    await waiting.act(RED)
    await idle.until_view(lambda view: view["version"] >= 3)

    assert [(move["seat"], move.get("cover")) for move in idle.moves[:3]] == [(0, True), (1, None), (2, None)]


async def test_quick_play_gathers_those_who_press_together_on_either(server, other):
    async with Visitor(server.url) as first, Visitor(other.url) as second:
        rooms = {visitor: await visitor.with_friends() for visitor in (first, second)}

        pages = await asyncio.gather(*(each.send(room.press("Find players")) for each, room in rooms.items()))

    assert pages[0].path == pages[1].path


async def test_the_lobby_lists_a_table_whose_host_is_on_the_other(anyone, other):
    match, (host,) = await anyone.table(1, start=False, seats=3, visibility="public")

    async with host.socket(match), Visitor(other.url) as visitor:
        await visitor.sign_up()
        assert host.name in (await visitor.with_friends()).text


async def test_a_ban_closes_sockets_on_both(anyone, server, elsewhere):
    match, (player, _friend) = await anyone.table(2)

    async with player.socket(match) as here, elsewhere(player).socket(match) as there:
        banning = asyncio.to_thread(server.command, "ban", player.name, "--reason", "unkind")
        _, *closes = await asyncio.gather(banning, here.until("closed"), there.until("closed"))

    assert [close["code"] for close in closes] == [4403, 4403]


async def test_a_rate_limit_counts_tries_on_both(anyone, elsewhere):
    guesser = await anyone.guest(new_name())

    answers = [
        await each.ask("POST", "/join", {"code": "CCCCCC"}) for each in [guesser, elsewhere(guesser)] * 6
    ]

    assert [answer.status for answer in answers] == [404] * 10 + [429] * 2


async def test_without_redis_moves_still_cross_and_nudges_return_with_it(site, rigging, split):
    valkey = site[1]
    first, second = await split(*await rigging.table("red", HANDS[:2]))

    valkey.stop()
    await first.act(RED)
    await second.until_view(lambda view: view["version"] == 1)
    await asyncio.to_thread(valkey.start)

    assert await eventually(lambda: valkey.has_subscribers(2))


async def test_a_child_who_waits_on_one_process_is_dealt_in_by_the_other(new_visitor, other):
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()
    names = await (await new_visitor()).open(f"/class/{school.code}/")

    async with Visitor(other.url) as child, listening(school.teacher, await school.board()) as board:
        waiting = await child.send((await child.open(names.path)).press("Kid"))
        async with listening(child, waiting) as page:
            while "Children here: 1" not in (await school.board()).text:
                await board.until("group")
            await school.lesson("deal", deals_seen=0)

            assert (await page.until("assignment")).startswith("/matches/")
