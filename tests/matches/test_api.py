import asyncio
import random

import pytest

from games import engine
from tests.support.client import Caller, new_name, play_by_http

HANDS = ["red red swap blue", "red green green"]
RED = {"type": "play", "card": "red"}


async def test_a_guest_is_known_by_their_token(anyone):
    name = new_name()
    made = await anyone.ask("POST", "/guests", {"name": f"  {name} "})
    guest = Caller(anyone.http, anyone.url, made.body["token"])

    assert made.status == 201
    assert await guest.get("/me") == made.body["player"] == {"id": made.body["player"]["id"], "name": name}


async def test_a_name_is_taken_in_any_letter_case(anyone):
    await anyone.guest("Աննա Մարի")

    assert (await anyone.ask("POST", "/guests", {"name": "ԱՆՆԱ  մարի"})).refusal == (409, "name_taken")


@pytest.mark.parametrize("authorization", [None, "Bearer nonsense", "Bearer", "Basic abc"])
@pytest.mark.parametrize(("method", "path"), [("GET", "/me"), ("POST", "/matches"), ("POST", "/join")])
async def test_a_caller_must_be_known_before_anything_else_is_checked(anyone, authorization, method, path):
    headers = {"Authorization": authorization} if authorization else {}

    assert (await anyone.ask(method, path, data="{", headers=headers)).refusal == (401, "unauthenticated")


async def test_a_new_match_waits_with_its_host_in_seat_zero(anyone):
    host = await anyone.guest()
    made = await host.ask("POST", "/matches")
    view = await host.view(made.body["id"])

    assert (made.status, made.body["url"]) == (201, f"{anyone.url}/join/{view['code']}/")
    assert (view["status"], view["phase"], view["you"], view["host"], view["version"]) == (
        "waiting",
        None,
        0,
        0,
        0,
    )
    assert (view["capacity"], view["turn_seconds"], len(view["seats"])) == (4, 30, 1)


async def test_joining_starting_and_their_refusals(anyone):
    match, (host, friend) = await anyone.table(2, start=False)
    code, stranger = (await host.view(match))["code"], await anyone.guest()

    assert await friend.post("/join", {"code": code.lower()}) == {"id": match, "seat": 1}
    assert (await stranger.ask("POST", "/join", {"code": code})).refusal == (409, "full")
    assert (await stranger.ask("POST", "/join", {"code": "NO\0PE"})).refusal == (404, "not_found")
    assert (await friend.ask("POST", f"/matches/{match}/start")).refusal == (403, "forbidden")
    assert len((await host.post(f"/matches/{match}/start"))["hand"]) == 10
    assert (await host.ask("POST", f"/matches/{match}/start")).refusal == (409, "started")
    assert (await stranger.ask("POST", "/join", {"code": code})).refusal == (409, "started")
    assert await friend.post("/join", {"code": code}) == {"id": match, "seat": 1}


async def test_a_crowd_that_joins_at_once_fills_each_seat_once(anyone):
    match, (host,) = await anyone.table(1, start=False, seats=4)
    code, crowd = (await host.view(match))["code"], [await anyone.guest() for _ in range(8)]

    answers = await asyncio.gather(*(each.ask("POST", "/join", {"code": code}) for each in crowd))

    assert sorted(answer.body["seat"] for answer in answers if answer.status == 200) == [1, 2, 3]


async def test_a_private_match_does_not_exist_for_strangers(anyone):
    match, _ = await anyone.table(2)
    stranger = await anyone.guest()

    for method, tail in [
        ("GET", ""),
        ("GET", "?wait=999"),
        ("GET", "/record"),
        ("POST", "/start"),
        ("POST", "/leave"),
    ]:
        assert (await stranger.ask(method, f"/matches/{match}{tail}")).refusal == (404, "not_found")
    assert (await stranger.act(match, 0, RED)).refusal == (404, "not_found")


async def test_a_spectator_sees_no_cards_and_cannot_act(anyone, rigging):
    match, (host, _) = await rigging.table("red", ["blue", "green"], draw="purple", visibility="public")
    spectator = await anyone.guest()
    await host.act(match, 0, {"type": "draw"})

    view = await spectator.view(match, "?after=0")

    assert (view["you"], view["hand"], view["legal"], "code" in view) == (None, [], [], False)
    assert view["moves"] == [{"seat": 0, "type": "draw"}]
    assert (await spectator.act(match, 1, RED)).refusal == (403, "forbidden")


async def test_a_double_tap_plays_one_card(rigging):
    match, (host, _) = await rigging.table("red", HANDS)

    same_id = await asyncio.gather(*(host.act(match, 0, RED, "tap") for _ in range(4)))

    assert [(answer.status, answer.body["version"]) for answer in same_id] == [(200, 1)] * 4
    assert (await host.act(match, 0, RED, "another tap")).refusal == (409, "stale")


async def test_a_poll_waits_for_a_later_revision(rigging):
    match, (host, friend) = await rigging.table("red", HANDS)
    before = await friend.view(match)
    poll = asyncio.create_task(friend.view(match, f"?wait={before['revision']}&after=0"))
    assert (await asyncio.wait([poll], timeout=0.5))[1] == {poll}

    await host.act(match, 0, RED)

    assert (await poll)["moves"] == [{"seat": 0, **RED}]


async def test_a_poll_with_no_news_ends_with_the_same_view(anyone):
    match, (host, _) = await anyone.table(2)
    revision = (await host.view(match))["revision"]

    assert (await host.view(match, f"?wait={revision}&hold=1"))["revision"] == revision


async def test_a_whole_match_by_http_leaves_a_record_that_replays(anyone):
    match, players = await anyone.table(2, bots=["easy", "medium", "hard"], bot_delay_ms=0)
    assert (await players[0].ask("GET", f"/matches/{match}/record")).refusal == (409, "not_finished")

    acknowledged = await play_by_http(match, players, random.Random(1))

    record, view = await players[0].get(f"/matches/{match}/record"), await players[0].view(match)
    end = engine.replay(record, record["moves"])
    assert (record["format"], record["status"], len(record["moves"])) == (1, "finished", view["version"])
    assert end.winner == record["winner"] == view["winner"]
    assert list(end.hands[0]) == view["hand"]
    for player, *sent in acknowledged[:3]:
        assert (await player.act(match, *sent)).body["revision"] == view["revision"]


async def test_leaving_is_final_and_is_in_the_record(rigging):
    match, (host, friend) = await rigging.table("red", ["red", "green"])

    assert await friend.post(f"/matches/{match}/leave") == {}
    assert (await friend.view(match))["you"] is None
    assert (await friend.ask("POST", "/join", {"code": (await host.view(match))["code"]})).refusal == (
        409,
        "started",
    )
    await host.act(match, 0, RED)
    record = await friend.get(f"/matches/{match}/record")
    assert record["seats"][1] == {"player": friend.id, "name": friend.name, "bot": None, "left_at": 0}


async def test_leaving_before_the_deal_frees_the_seat(anyone):
    match, (host, second, third) = await anyone.table(3, start=False)

    await host.post(f"/matches/{match}/leave")

    view = await third.view(match)
    assert (view["you"], view["host"], view["seats"][0]["player"]) == (1, 0, second.id)
    assert (await host.get("/matches"))["items"] == []


async def test_two_who_ask_for_a_rematch_at_once_get_the_same_one(rigging):
    match, players = await rigging.table("red", ["red", "green"])
    assert (await players[0].ask("POST", f"/matches/{match}/rematch")).refusal == (409, "not_finished")
    await players[0].act(match, 0, RED)

    first, second = await asyncio.gather(*(player.post(f"/matches/{match}/rematch") for player in players))

    view = await players[1].view(first["id"])
    assert (second["id"], view["status"], view["you"], view["dealer"]) == (first["id"], "playing", 1, 0)


async def test_a_rematch_that_was_given_up_can_be_offered_again(rigging):
    match, (host, friend) = await rigging.table("red", ["red", "green"])
    await host.act(match, 0, RED)
    given_up = await host.post(f"/matches/{match}/rematch")
    await host.post(f"/matches/{given_up['id']}/leave")

    again = await friend.post(f"/matches/{match}/rematch")

    assert (await friend.view(again["id"]))["status"] == "waiting"


async def test_the_match_list_pages_newest_first(anyone):
    host = await anyone.guest()
    made = [(await host.post("/matches", {}))["id"] for _ in range(23)]

    first = await host.get("/matches?cursor=")
    second = await host.get(f"/matches?cursor={first['next']}")

    assert [{"id": item["id"], "status": item["status"]} for item in first["items"] + second["items"]] == [
        {"id": match, "status": "waiting"} for match in reversed(made)
    ]
    assert second["next"] is None


async def test_openapi_describes_the_calls_and_the_view(anyone):
    document = await anyone.get("/openapi.json")
    match, (host, _) = await anyone.table(2)

    assert {"/api/v1/guests", "/api/v1/matches/{id}/actions"} <= set(document["paths"])
    assert set(document["components"]["schemas"]["View"]["properties"]) == set(
        await host.view(match, "?after=0")
    )


async def test_a_rematch_keeps_each_persons_seat_and_the_host(rigging):
    match, (host, friend, _) = await rigging.table("red", ["red", "green", "blue"])
    await host.act(match, 0, RED)
    again = (await friend.post(f"/matches/{match}/rematch"))["id"]

    assert (await friend.ask("POST", f"/matches/{again}/bots")).refusal == (409, "full")
    assert await host.post(f"/matches/{match}/rematch") == {"id": again, "seat": 0}
    assert (await friend.view(again))["host"] == 0


async def test_only_preset_phrases_can_be_said_and_not_too_often(anyone):
    match, (host, friend) = await anyone.table(2)
    path = f"/matches/{match}/phrases"

    for body in ({"phrase": "you are slow"}, {"phrase": "nice", "text": "free text"}):
        assert (await host.ask("POST", path, body)).refusal == (400, "invalid")
    *_, fourth = [await host.ask("POST", path, {"phrase": "wow"}) for _ in range(4)]

    assert (fourth.refusal, 0 < int(fourth.headers["Retry-After"]) <= 15) == ((429, "rate_limited"), True)
    assert [said["phrase"] for said in (await friend.view(match))["phrases"]] == ["wow"] * 3


async def test_the_score_runs_on_across_rematches(rigging):
    match, players = await rigging.table("red", ["red", "green"])
    await players[0].act(match, 0, RED)

    [again] = {(await player.post(f"/matches/{match}/rematch"))["id"] for player in players}

    assert [seat["wins"] for seat in (await players[1].view(again))["seats"]] == [1, 0]
