import re

import pytest

from tests.support.client import Caller
from tests.support.school import School, code_of
from tests.support.tournaments import Contest


@pytest.fixture
def new_screen(anyone, http, server):
    async def make():
        made = await anyone.post("/screens", {})
        screen = Caller(http, server.url, made["token"])
        screen.code = made["code"]
        return screen

    return make


async def test_a_screen_sees_only_its_match_as_a_spectator_and_changes_nothing(new_screen, rigging, anyone):
    screen, stranger = await new_screen(), await anyone.guest()
    match, (first, _second) = await rigging.table("red", ["red green", "blue blue"])
    other, _players = await anyone.table(2, visibility="public")
    assert (await screen.ask("GET", f"/matches/{match}")).refusal == (404, "not_found")
    pairing = {"code": screen.code.lower(), "match": match}
    assert (await stranger.ask("POST", "/screens/pair", pairing)).refusal == (404, "not_found")

    await first.post("/screens/pair", pairing)

    view = await screen.view(match)
    assert (view["you"], view["hand"], "code" in view) == (None, [], False)
    assert (await screen.ask("GET", f"/matches/{other}")).refusal == (404, "not_found")
    for path in (f"/matches/{match}/leave", f"/matches/{match}/pause", "/matches", "/screens/pair"):
        assert (await screen.ask("POST", path, {})).refusal == (401, "unauthenticated")
    async with screen.socket(match) as socket:
        await first.act(match, 0, {"type": "play", "card": "red"})
        await socket.until_view(lambda view: view["version"] == 1)
        assert socket.view["hand"] == []


async def test_a_screen_follows_a_rematch_and_lapses_after_the_last(new_screen, rigging):
    screen = await new_screen()
    match, (first, _second) = await rigging.table("red", ["red", "blue blue"])
    await first.post("/screens/pair", {"code": screen.code, "match": match})
    await first.act(match, 0, {"type": "play", "card": "red"})
    rematch = (await first.post(f"/matches/{match}/rematch"))["id"]

    assert (await screen.view(rematch))["status"] == "waiting"
    await first.post(f"/matches/{rematch}/leave")
    assert (await screen.ask("GET", f"/matches/{rematch}")).refusal == (404, "not_found")


@pytest.mark.parametrize("opener", [0, 1])
async def test_a_screen_follows_the_rematch_that_is_played_after_one_was_left(new_screen, rigging, opener):
    screen = await new_screen()
    match, players = await rigging.table("red", ["red", "blue blue"])
    await players[0].post("/screens/pair", {"code": screen.code, "match": match})
    await players[0].act(match, 0, {"type": "play", "card": "red"})
    left = (await players[opener].post(f"/matches/{match}/rematch"))["id"]
    await screen.ask("GET", f"/matches/{left}")
    await players[opener].post(f"/matches/{left}/leave")
    assert (await screen.view(match))["winner"] == 0

    for player in players:
        played = (await player.post(f"/matches/{match}/rematch"))["id"]

    assert (await screen.view(played))["status"] == "playing"


async def test_a_pairing_lapses_ten_minutes_after_the_end(new_screen, rigging):
    screen = await new_screen()
    match, (first, _second) = await rigging.table("red", ["red", "blue blue"])
    await first.post("/screens/pair", {"code": screen.code, "match": match})
    await first.act(match, 0, {"type": "play", "card": "red"})
    assert (await screen.view(match))["winner"] == 0

    rigging.sql("UPDATE screens_screen SET paired_at = now() - interval '1 hour' WHERE match_id = %s", match)
    rigging.change(match, "ended_at = now() - interval '11 minutes'")

    assert (await screen.ask("GET", f"/matches/{match}")).refusal == (404, "not_found")


async def test_only_its_adult_pairs_a_group_whose_lesson_the_screen_then_shows(new_visitor, visitor):
    school = await School.founded(new_visitor, 1)
    code = re.search(r'id="code">(\w+)', (await visitor.open("/tv/")).text)[1]
    pairing = {"code": code, "group": school.id}
    assert await code_of(await school.adult(), "/screens/pair", pairing) == "forbidden"
    assert await code_of(school.teacher, "/screens/pair", pairing) is None
    await school.begin_lesson()
    await school.pupil()
    await school.lesson("deal", deals_seen=0)

    page = await visitor.open("/tv/")

    assert (school.code in page.text, next(iter(school.passwords)) in page.text) == (True, True)
    await school.teacher.send((await school.teacher.open("/tv/pair/")).press("Stop showing it"))
    assert "Show your game on this screen" in (await visitor.open("/tv/")).text


async def test_a_screen_does_not_follow_a_rematch_that_its_pairer_is_not_in(new_screen, rigging):
    screen = await new_screen()
    match, (first, second) = await rigging.table("red", ["red", "blue blue"])
    await first.post("/screens/pair", {"code": screen.code, "match": match})
    await first.act(match, 0, {"type": "play", "card": "red"})

    rematch = (await second.post(f"/matches/{match}/rematch"))["id"]

    assert (await screen.ask("GET", f"/matches/{rematch}")).refusal == (404, "not_found")
    await first.post(f"/matches/{match}/rematch")
    assert (await screen.view(rematch))["id"] == rematch


async def test_an_entrants_screen_sees_only_the_tables_that_they_may(new_visitor, anyone):
    organiser, television = await new_visitor(), await new_visitor()
    await organiser.sign_up()
    contest = await Contest.opened(organiser, anyone, 8)
    own, other = await contest.deal(1)
    code = re.search(r"/tv/pair/\?code=(\w+)|id=\"code\"[^>]*>(\w+)", (await television.open("/tv/")).text)

    entrant, rival = contest.players[own["players"][0]], contest.players[other["players"][0]]
    await entrant.post("/screens/pair", {"code": code[1] or code[2], "tournament": contest.id})

    board = (await television.open("/tv/")).text
    assert (entrant.name in board, rival.name in board) == (True, False)
    assert [await code_of(television, f"/matches/{each['match']}?screen=1") for each in (own, other)] == [
        None,
        "not_found",
    ]
