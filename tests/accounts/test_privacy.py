"""A managed child and a stranger learn nothing of each other, and a right that ends, ends everywhere."""

import asyncio
import re

import aiohttp
import psycopg
import pytest

from tests.support.client import Caller, eventually, new_name
from tests.support.devices import add_guest, current, tap_face
from tests.support.school import School, adopt, code_of


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor, 1)


@pytest.fixture
def finished(rigging):
    async def play(host, *others):
        match = await host.api("/matches", {"seats": 4})
        for other in others:
            await other.api("/join", {"code": match["code"]})
        await rigging.finish(match["id"], host, 1 + len(others))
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
            await school.teacher.submit(f"{school.path}adults/remove/", player=(await adult.api("/me"))["id"])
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
        rigging.sql("UPDATE accounts_login SET logged_out_at = now() WHERE player_id = %s", me)
        rigging.sql("SELECT pg_notify('player_changed', %s)", str(me))
        await eventually(lambda: are_held_up(2))  # Having heard, the server looks the player up too.

    with pytest.raises(aiohttp.WSServerHandshakeError):
        await connecting


async def test_blocking_by_name_does_not_tell_a_child_which_names_exist(school, anyone):
    child, stranger = await school.child(), await anyone.guest()
    teacher = (await school.teacher.api("/me"))["name"]

    pages = [
        await child.submit("/me/people/block/", name=name) for name in (stranger.name, "Nobody Here", teacher)
    ]

    assert ["Nobody has that name" in page.text for page in pages] == [True, True, False]
    assert stranger.name not in pages[-1].text


async def test_a_block_can_be_undone_and_nobody_can_block_themselves(visitor, anyone):
    await visitor.sign_up()
    other, me = await anyone.guest(), await visitor.api("/me")

    assert other.name in (await visitor.submit("/me/people/block/", name=other.name)).text
    assert other.name not in (await visitor.submit("/me/people/unblock/", player=other.id)).text
    assert (await visitor.submit("/me/people/block/", name=me["name"])).status == 409


async def running_match(rigging, host, *others, **options):
    match = await host.api("/matches", {"pace": "async", **options})
    for other in others:
        await other.api("/join", {"code": match["code"]})
    await rigging.deal(match["id"], "red", ["red purple-super", *["green blue"] * len(others)])
    await host.api(f"/matches/{match['id']}?after=1")
    return match["id"]


async def test_a_guest_who_is_taken_into_a_group_stops_hearing_from_strangers(
    school, visitor, new_visitor, rigging, finished, http
):
    stranger = await new_visitor()
    await add_guest(visitor)
    await add_guest(stranger, name := new_name())
    ended, running = await finished(stranger, visitor), await running_match(rigging, stranger, visitor)

    async with asyncio.timeout(20), watching(visitor, running, http) as socket:
        await adopt(school, visitor, "Nell")
        assert (await socket.until("closed"))["code"] == 4403
    await stranger.api(f"/matches/{ended}/phrases", {"phrase": "hello"})

    assert await code_of(visitor, f"/matches/{running}") == "not_found"
    assert [each["id"] for each in (await visitor.api("/matches"))["items"]] == [ended]
    assert [len((await each.api(f"/matches/{ended}"))["phrases"]) for each in (stranger, visitor)] == [1, 0]
    assert name not in (await visitor.open("/me/people/")).text


async def test_a_guest_beside_a_child_meets_no_strangers(school, visitor, new_visitor):
    await visitor.sign_up()
    tablet = await school.child()
    await tap_face(tablet, await add_guest(tablet))
    sibling, theirs = await add_guest(tablet), await visitor.api("/matches", {"visibility": "public"})
    tournament, own = await visitor.api("/tournaments", {"rounds": 1}), await tablet.api("/matches", {})
    other_class = await (await (await School.founded(new_visitor, 1)).child()).api("/matches", {})

    assert await code_of(tablet, "/join", {"code": theirs["code"]}) == "forbidden"
    assert await code_of(tablet, f"/matches/{theirs['id']}") == "not_found"
    assert await code_of(tablet, "/matches", {"visibility": "public"}) == "forbidden"
    assert await code_of(tablet, "/tournaments/join", {"code": tournament["code"]}) == "forbidden"
    assert (await tablet.submit(f"/join/{other_class['code']}/")).status == 403
    assert await code_of(visitor, "/join", {"code": own["code"]}) == "forbidden"
    assert "This table cannot look for players" in (await tablet.find_players()).text
    assert await code_of(tablet, f"/join?as={sibling}", {"code": own["code"]}) is None
    assert await code_of(school.teacher, "/join", {"code": own["code"]}) is None


async def test_a_guests_match_with_a_stranger_waits_while_a_child_is_on_the_device(
    school, visitor, new_visitor, rigging, http
):
    stranger, guest = await new_visitor(), await add_guest(visitor)
    await add_guest(stranger, name := new_name())
    match = await running_match(rigging, stranger, visitor)

    async with asyncio.timeout(20), watching(visitor, f"{match}?as={guest}", http) as socket:
        await visitor.log_in(*next(iter(school.passwords.items())))
        assert (await socket.until("closed"))["code"] == 4403
    child = await current(visitor)
    await tap_face(visitor, guest)

    assert "guests here play only with" in (await visitor.open(f"/matches/{match}/")).text
    assert name not in (await visitor.open("/")).text
    await visitor.submit("/who/take-off/", player=child)
    assert (await visitor.api(f"/matches/{match}"))["you"] == 1


async def test_a_tab_of_one_player_is_not_sent_the_cards_of_the_next(visitor, rigging, http):
    _first, second = await add_guest(visitor), await add_guest(visitor)
    match = await visitor.api("/matches", {})
    await visitor.api(f"/join?as={second}", {"code": match["code"]})

    async with asyncio.timeout(20), watching(visitor, match["id"], http) as socket:
        await tap_face(visitor, second)
        assert (await socket.until("closed"))["code"] == 4401


async def test_only_the_curtain_opens_a_hand_at_a_shared_screen(visitor, rigging):
    _first, second = await add_guest(visitor), await add_guest(visitor)
    match = await visitor.api("/matches", {})
    await visitor.api(f"/join?as={second}", {"code": match["code"]})
    await rigging.deal(match["id"], "red", ["red purple-super", "green"])
    path = f"/matches/{match['id']}"
    assert "purple-super" in (await visitor.api(f"{path}?after=1"))["hand"]

    pages = [await visitor.open(each) for each in (f"{path}/", f"{path}/replay/", "/me/data/")]

    assert [(page.status, '"purple-super"' in page.text) for page in pages] == [(200, False)] * 3


async def test_an_adult_who_is_removed_leaves_no_invitation_link_or_phrase_behind(school, finished, visitor):
    adult, child = await school.adult(), await school.child()
    match, who = await finished(adult, child), await adult.api("/me")
    link = re.search(r"/shared/[\w-]+/", (await adult.submit(f"/matches/{match}/share/")).text)[0]
    await adult.submit(f"{(await adult.with_friends()).path}invite/", player=await current(child))
    assert "invites you" in (await child.open("/")).text
    assert "Revoke" in (await school.teacher.open(f"/matches/{match}/replay/")).text

    await school.teacher.submit(f"{school.path}adults/remove/", player=who["id"])

    assert who["name"] not in (await child.open("/")).text.partition("Ended while")[0]
    assert (await visitor.open(link)).status == 404
    assert (await adult.submit(f"/matches/{match}/share/")).status == 403
    assert await code_of(adult, f"/matches/{match}/phrases", {"phrase": "hello"}) == "forbidden"
    assert await code_of(child, "/reports", {"player": who["id"], "reason": "unkind"}) is None


async def test_a_teacher_revokes_a_replay_link_that_another_adult_made(school, finished, visitor):
    adult = await school.adult()
    match = await finished(adult, await school.child())
    link = re.search(r"/shared/[\w-]+/", (await adult.submit(f"/matches/{match}/share/")).text)[0]

    await school.teacher.send((await school.teacher.open(f"/matches/{match}/replay/")).press("Revoke"))

    assert (await visitor.open(link)).status == 404
