"""A managed child and a stranger learn nothing of each other, and a right that ends, ends everywhere."""

import asyncio

import aiohttp
import psycopg
import pytest

from tests.support.client import Caller, eventually
from tests.support.school import School, code_of

RED = {"type": "play", "card": "red"}


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor, 1)


@pytest.fixture
def finished(rigging):
    async def play(host, *others):
        match = await host.api("/matches", {"seats": 4})
        for other in others:
            await other.api("/join", {"code": match["code"]})
        await rigging.deal(match["id"], "red", ["red", *["green"] * len(others)])
        await host.api(f"/matches/{match['id']}?after=1")
        view = await host.api(f"/matches/{match['id']}/actions", {"id": "a", "version": 0, "action": RED})
        assert view["status"] == "finished"
        return match["id"]

    return play


async def rematch_of(match, visitor):
    return await visitor.api(f"/matches/{(await visitor.api(f'/matches/{match}/rematch', {}))['id']}")


def watching(visitor, match, http):
    headers = {"Cookie": visitor.cookie_header, "Origin": visitor.url}
    return Caller(http, visitor.url).socket(match, headers=headers)


async def test_a_child_cannot_join_a_rematch_that_waits_for_a_stranger(school, visitor, finished):
    await visitor.sign_up()
    stranger, child = (await visitor.api("/me"))["name"], await school.child()
    match = await finished(school.teacher, visitor)
    rematch = await rematch_of(match, school.teacher)

    assert await code_of(child, "/join", {"code": rematch["code"]}) == "forbidden"
    assert stranger not in (await child.open(f"/join/{rematch['code']}/")).text
    to_the_group = {"visibility": "group"}
    assert await code_of(school.teacher, f"/matches/{rematch['id']}/options", to_the_group) == "illegal"


async def test_a_result_page_names_only_those_who_played(school, visitor, finished, anyone):
    await visitor.sign_up()
    match, newcomer = await finished(school.teacher, visitor), await anyone.guest()
    await newcomer.post("/join", {"code": (await rematch_of(match, school.teacher))["code"]})

    page = await visitor.open(f"/matches/{match}/")

    assert f"Ready to play again: {(await school.teacher.api('/me'))['name']}<" in page.words
    assert newcomer.name not in page.text


async def test_an_adult_who_is_removed_from_the_group_stops_seeing_its_table(school, http):
    seated, onlooker, child = await school.adult(), await school.adult(), await school.child()
    match = await child.api("/matches", {"visibility": "group", "bots": ["easy"], "turn_seconds": None})
    await seated.api("/join", {"code": match["code"]})
    await child.api(f"/matches/{match['id']}/start", {})

    for adult in (seated, onlooker):
        async with asyncio.timeout(20), watching(adult, match["id"], http) as socket:
            await school.teacher.submit(school.path, remove=(await adult.api("/me"))["id"])
            assert (await socket.until("closed"))["code"] == 4403
        assert await code_of(adult, f"/matches/{match['id']}") == "not_found"
        assert (await adult.open(f"/matches/{match['id']}/replay/")).status == 404
        assert (await adult.open("/me/data/")).text.endswith('"matches":[]}')


async def test_a_logout_reaches_a_socket_that_is_just_connecting(visitor, new_visitor, http, rigging, server):
    await visitor.sign_up()
    match, me = (await visitor.api("/matches", {}))["id"], (await visitor.api("/me"))["id"]

    async def connect():
        async with watching(visitor, match, http) as socket:
            return await socket.until("closed", seconds=3)

    async def are_held_up(count):
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'accounts_player'::regclass"
        return len(rigging.sql(waiting)) >= count

    with psycopg.connect(server.variables["DATABASE_URL"]) as holder:
        holder.execute("LOCK accounts_player")  # The handshake reads its session, and then waits here.
        connecting = asyncio.create_task(connect())
        await eventually(lambda: are_held_up(1))
        rigging.sql("UPDATE accounts_session SET expire_date = now() WHERE player_id = %s", me)
        rigging.sql("SELECT pg_notify('player_changed', %s)", str(me))
        await eventually(lambda: are_held_up(2))  # Having heard, the server looks the player up too.

    with pytest.raises(aiohttp.WSServerHandshakeError):
        await connecting


async def test_blocking_by_name_does_not_tell_a_child_which_names_exist(school, anyone):
    child, stranger = await school.child(), await anyone.guest()
    teacher = (await school.teacher.api("/me"))["name"]

    pages = [
        await child.submit("/me/people/", block=name) for name in (stranger.name, "Nobody Here", teacher)
    ]

    assert ["Nobody has that name" in page.text for page in pages] == [True, True, False]
    assert stranger.name not in pages[-1].text


async def test_a_block_can_be_undone_and_nobody_can_block_themselves(visitor, anyone):
    await visitor.sign_up()
    other, me = await anyone.guest(), await visitor.api("/me")

    assert other.name in (await visitor.submit("/me/people/", block=other.name)).text
    assert other.name not in (await visitor.submit("/me/people/", unblock=other.id)).text
    assert (await visitor.submit("/me/people/", block=me["name"])).status == 409
