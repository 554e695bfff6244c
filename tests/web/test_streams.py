"""A browser's sockets, as streams of one WebSocket."""

from contextlib import AsyncExitStack
from urllib.parse import urlencode

import aiohttp
import pytest

from games.web.websocket.streams import MOST_STREAMS
from tests.support.forms import Page, page_data
from tests.support.school import another_child, assigned_page
from tests.support.streams import Trunk


@pytest.fixture
async def trunk_of():
    async def open_one(visitor):
        trunk = Trunk(await visitor.http.ws_connect("/ws/streams", origin=visitor.url))
        stack.push_async_callback(trunk.close)
        return trunk

    async with AsyncExitStack() as stack:
        yield open_one


def updates_of(page):
    subscription = page_data(page, "subscription")
    return f"/ws/updates?{urlencode({'subscription': subscription['token'], 'since': subscription['since']})}"


async def dealt_page(updates):
    while "table" not in (update := await updates.receive()):
        pass
    return Page(200, update["table"]["url"], update["table"]["html"], {}, update["table"]["url"])


async def test_a_stream_is_checked_as_a_socket_is_and_its_refusal_ends_no_other(visitor, anyone, trunk_of):
    own, (private, _players) = await visitor.play_now(), await anyone.table(2)
    trunk = await trunk_of(visitor)

    async with trunk.stream(f"/ws/v1/matches/{own}") as table:
        assert (await table.receive())["view"]["hand"]
        for path in (f"/ws/v1/matches/{private}", "/ws/updates?subscription=x&since=0", "/ws/streams"):
            async with trunk.stream(path) as refused:
                assert await refused.receive() == 1006
        await visitor.submit("/accounts/logout/")
        while not isinstance(heard := await table.receive(), int):
            pass

    assert heard == 4401


async def test_another_sites_page_gets_no_trunk(visitor):
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await visitor.http.ws_connect("/ws/streams", origin="http://elsewhere.example")


async def test_a_trunk_with_too_many_streams_is_closed(visitor):
    match = await visitor.play_now()

    async with visitor.http.ws_connect("/ws/streams", origin=visitor.url) as socket:
        for number in range(MOST_STREAMS + 1):
            await socket.send_str(f"{number} open /ws/v1/matches/{match}")
        while (await socket.receive(15)).type == aiohttp.WSMsgType.TEXT:
            pass

        assert socket.closed


async def test_a_deal_brings_the_childs_own_view_and_does_not_count_as_their_coming(
    lesson_of, trunk_of, rigging
):
    school, (child, _other) = await lesson_of(2)

    async with (await trunk_of(child)).stream(updates_of(child.page)) as updates:
        await school.lesson("deal", deals_seen=0)
        page = await dealt_page(updates)

    view = page_data(page, "view")
    assert page.path == await assigned_page(child)
    assert child.id in rigging.sql("SELECT not_arrived FROM matches_match WHERE id = %s", view["id"])[0][0]
    assert view["hand"] == (await child.api(page.path.rstrip("/")))["hand"] != []
    assert (await child.send(page.press("Yes, leave"))).status == 200


async def test_a_shared_screens_deal_has_no_hand(lesson_of, trunk_of):
    school, (tablet,) = await lesson_of(1, absent=1)
    await another_child(tablet)

    async with (await trunk_of(tablet)).stream(updates_of(await tablet.open("/lesson/"))) as updates:
        await school.lesson("deal", deals_seen=0)
        page = await dealt_page(updates)

    view = page_data(page, "view")
    assert (view["hand"], view["legal"], len(page_data(page, "players-here"))) == ([], [], 2)
