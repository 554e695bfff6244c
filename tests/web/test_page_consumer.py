"""A page's subscription, by its socket and by the long poll that stands in for it."""

import asyncio
import time

import aiohttp
import pytest

from tests.support.school import School
from tests.support.subscriptions import Listener, listening

either_way = pytest.mark.parametrize("by", ["socket", "poll"])


@either_way
async def test_a_waiting_child_is_told_their_table_and_then_that_they_are_logged_out(new_visitor, by):
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()
    pupil = await school.pupil()

    async with listening(pupil, pupil.page, by) as page:
        place, _board = await asyncio.gather(page.until("assignment"), school.lesson("deal", deals_seen=0))
        assert place == (await pupil.open("/lesson/")).path != "/lesson/"
        await asyncio.gather(page.until_shut_out(), school.lesson("end"))


@either_way
async def test_a_change_between_the_page_and_its_connection_is_not_missed(visitor, anyone, by):
    page = await visitor.with_friends()
    async with listening(visitor, page) as witness:
        await anyone.table(1, start=False, seats=3, visibility="public")
        await witness.until("lobby")

    async with listening(visitor, page, by) as late:
        assert "lobby" in await late.next()


async def test_a_page_is_told_nothing_that_it_has_already_or_that_is_not_its_business(visitor, anyone):
    await visitor.sign_up()
    page = await visitor.open("/")  # Not the list of tables, which other tests' tables change as they empty.
    await anyone.table(2)

    async with listening(visitor, page) as home:
        assert await home.next() == {}
        await home.socket.send_str("not JSON")
        await home.socket.send_json({"type": "ping"})
        assert await home.socket.receive_json() == {"type": "pong"}


async def test_the_waiting_room_hears_of_the_deal_and_every_page_of_a_turn(visitor, anyone, rigging):
    await visitor.sign_up()
    match, (host,) = await anyone.table(1, start=False, seats=2, pace="async")
    room = await visitor.submit(f"/join/{(await host.view(match))['code']}/")

    async with listening(visitor, room) as in_the_room:
        await host.post(f"/matches/{match}/start")
        await in_the_room.until("match", "playing")
    async with listening(visitor, await visitor.open("/rules/")) as elsewhere:
        if (await host.view(match))["turn"] == 1:
            await visitor.api(f"/matches/{match}/leave", {})
            await elsewhere.until("turns", [])
        else:
            while (view := await host.view(match))["turn"] == 0:
                await host.act(match, view["version"], view["legal"][0])
            await elsewhere.until("turns", [match])


async def test_the_home_page_hears_of_an_invitation(new_visitor):
    school = await School.founded(new_visitor, 1)
    child, match = await school.child(), (await school.teacher.api("/matches", {}))["id"]

    async with listening(child, await child.open("/"), "poll") as home:
        await school.teacher.submit(f"/matches/{match}/invite/", player=(await child.api("/me"))["id"])
        await home.until("matches")

    assert "invites you to play" in (await child.open("/")).text


@either_way
async def test_a_subscription_is_of_no_use_to_another_player(visitor, new_visitor, by):
    other = await new_visitor()
    await visitor.play_now()
    await other.play_now()

    async with listening(other, await visitor.open("/rules/"), by) as borrowed:
        assert await borrowed.next() is None


async def test_a_subscription_that_the_site_did_not_sign_is_refused(visitor):
    query = Listener(visitor, await visitor.with_friends()).query

    for broken in ({}, query | {"subscription": query["subscription"][1:]}, query | {"since": "soon"}):
        assert (await visitor.open("/updates/", params=broken)).status == 401
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await visitor.http.ws_connect("/ws/updates", params=broken, origin=visitor.url)
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await visitor.http.ws_connect("/ws/updates", params=query, origin="http://elsewhere.example")


@pytest.mark.parametrize("since", [0, time.time() + 86_400, "nan"], ids=["long ago", "the future", "no time"])
async def test_a_page_from_a_time_that_the_server_knows_nothing_of_is_told_to_redraw(visitor, since):
    page = Listener(visitor, await visitor.with_friends())
    page.query["since"] = since

    assert await page.next() == {"lobby": None, "announcement": "", "match": "waiting", "turns": []}
