import asyncio
import html
import random
import re

import psutil
import pytest

from tests.support.client import eventually, new_name, play_by_http, react

HANDS = ["red-slap red blue blue", "red red-switch green", "red red-switch purple"]
SLAP_CARD = {"type": "play", "card": "red-slap"}


async def test_only_the_host_switches_pace_pauses_and_gives_head_starts(rigging):
    match, (host, friend, _) = await rigging.table("red", HANDS, turn_seconds=20)
    calls = [("pause", {}), ("seats/1", {"head_start_ms": 250}), ("pace", {"pace": "async"})]

    for call, body in calls:
        assert (await friend.ask("POST", f"/matches/{match}/{call}", body)).refusal == (403, "forbidden")
    paused, helped, slow = [await host.post(f"/matches/{match}/{call}", body) for call, body in calls]

    assert (paused["paused"], helped["seats"][1]["head_start_ms"]) == (True, 250)
    assert (slow["pace"], slow["turn_seconds"], slow["paused"]) == ("async", 86_400, False)
    assert (await host.post(f"/matches/{match}/pace", {"pace": "live"}))["turn_seconds"] == 20
    assert (await host.ask("POST", f"/matches/{match}/seats/1", {"head_start_ms": 1001})).refusal == (
        400,
        "invalid",
    )
    assert (await host.ask("POST", f"/matches/{match}/seats/-1", {"head_start_ms": 1})).refusal == (
        404,
        "not_found",
    )


async def test_a_banked_time_settles_a_slap_before_the_answer(rigging):
    match, (host, friend, _) = await rigging.table("red", HANDS, pace="async")
    attempt = (await friend.post(f"/matches/{match}/bank"))["try"]
    await react(400)

    assert await friend.post(f"/matches/{match}/bank/{attempt}", {"ms": 390}) == {
        "ms": 390,
        "false_start": False,
    }
    assert (await host.ask("POST", f"/matches/{match}/bank/{attempt}", {"ms": 1})).refusal == (
        404,
        "not_found",
    )
    assert (await host.act(match, 0, SLAP_CARD)).body["phase"] == "turn"
    assert (await host.view(match, "?after=1"))["moves"][0]["times"] == {"1": 390}


async def test_a_whole_async_match_and_whose_turn_it_is(anyone):
    match, players = await anyone.table(2, bots=["hard"], pace="async")
    views = [await player.view(match) for player in players]
    expected = [[match] * (view["turn"] == view["you"]) for view in views]

    assert [(await player.get("/turns"))["matches"] for player in players] == expected
    assert [match] in expected
    await play_by_http(match, players, random.Random(2))
    assert (await players[0].view(match))["status"] == "finished"


async def test_a_client_that_waits_two_seconds_and_claims_120_ms_loses_on_either_transport(rigging):
    match, (giver, by_socket, by_http, honest) = await rigging.table("red", [*HANDS, "red green"])
    async with by_socket.socket(match) as socket:
        await giver.act(match, 0, SLAP_CARD)
        await react(400)
        await honest.act(match, 1, {"type": "slap", "ms": 400})
        await react(1600)
        await socket.act({"type": "slap", "ms": 120}, version=1)
        await by_http.act(match, 1, {"type": "slap", "ms": 120})

    result = (await giver.view(match, "?after=1"))["moves"][0]
    assert min(result["times"]["1"], result["times"]["2"]) >= 1000
    assert result["loser"] in (1, 2)


async def test_a_stray_slap_makes_a_false_start_but_not_just_after_a_round(rigging):
    hands = ["red-slap red blue blue", "red-slap red green green", "red red purple"]
    match, players = await rigging.table("red", hands)

    async def race(version, racers):
        await react(150)
        for racer in racers:
            await players[racer].act(match, version, {"type": "slap", "ms": 150})

    assert (await players[2].act(match, 0, {"type": "slap", "ms": 0})).refusal == (409, "false_slap")
    await players[0].act(match, 0, SLAP_CARD)
    await race(1, [1, 2])
    assert (await players[0].act(match, 2, {"type": "slap", "ms": 0})).refusal == (409, "false_slap")
    await players[1].act(match, 2, SLAP_CARD)
    await race(3, [0, 2])

    first, _, second = (await players[0].view(match, "?after=1"))["moves"]
    assert (first["false_starts"], 0 in second.get("false_starts", [])) == ([2], False)


@pytest.mark.slow
async def test_a_thousand_waiting_polls_hold_no_threads_or_connections(anyone, rigging, server):
    match, (host, friend) = await anyone.table(2, start=False)
    process, revision = psutil.Process(server.process.pid), (await host.view(match))["revision"]
    polls = [asyncio.create_task(host.view(match, f"?wait={revision}")) for _ in range(1000)]

    async def all_are_waiting():
        process.cpu_percent()
        await asyncio.sleep(0.3)
        return len(process.net_connections("tcp")) > 1000 and process.cpu_percent() < 10

    await eventually(all_are_waiting)
    [(busy, connections)] = rigging.sql(
        "SELECT count(*) FILTER (WHERE state <> 'idle'), count(*) FROM pg_stat_activity WHERE datname = 'shared'"
    )
    assert not any(poll.done() for poll in polls)
    assert (process.num_threads() < 40, connections < 25, busy <= 3) == (True, True, True)
    await friend.post(f"/matches/{match}/leave")
    assert min(view["revision"] for view in await asyncio.gather(*polls)) > revision


@pytest.mark.slow
async def test_a_whole_match_through_forms_in_which_nobody_is_timed(new_visitor):
    host, friend, chance = await new_visitor(), await new_visitor(), random.Random(5)
    room = await host.with_friends()
    invite = re.search(r"/join/\w+/", room.text)[0]
    visitors = [host, friend, await new_visitor()]
    for visitor in visitors[1:]:
        await visitor.submit(invite, name=new_name())
    await host.submit(f"{room.path}start/")

    while 'id="rematch"' not in (page := await visitors[0].open(room.path)).text:
        while actions := re.findall(r'name="action" value="([^"]+)"', page.text):
            hidden = dict(re.findall(r'type="hidden" name="(id|version)" value="([^"]+)"', page.text))
            page = await visitors[0].submit(
                f"{room.path}act/", action=html.unescape(chance.choice(actions)), **hidden
            )
            assert 'role="alert"' not in page.text
        visitors.append(visitors.pop(0))

    record = await host.api(f"{room.path}record")
    assert record["status"] == "finished"
    assert all(move["times"] == {} for move in record["moves"] if move["type"] == "slap_result")


async def test_a_broken_or_stale_form_changes_nothing_and_says_so(visitor):
    path = f"/matches/{await visitor.play_now()}/"

    for action, saying in [
        ("{", "did not work"),
        ('{"type": "win"}', "did not work"),
        ('{"type": "draw"}', "moved on"),
    ]:
        assert saying in (await visitor.submit(f"{path}act/", id="a", version=999, action=action)).text


async def test_a_site_with_no_mail_does_not_offer_it(visitor):
    assert "password/reset" not in (await visitor.open("/accounts/login/")).text
    await visitor.sign_up()

    assert "email" not in (await visitor.open("/notices/")).text.partition("<main")[2].lower()
    assert (await visitor.open("/accounts/password/reset/")).path == "/accounts/recover/"
