import json
import re

from tests.support.client import eventually, new_name
from tests.support.school import School
from tests.support.solo import begin_stop, play_stop, solution

WITH_THE_GOAL, WIN, LOSS = ["swap", "blue"], ["red", "blue"], ["red red-slap", "red"]


async def stars_of(visitor):
    return [int(each) for each in re.findall(r"Stars: (\d) of 3", (await visitor.open("/journey/")).text)]


async def test_stars_open_stops_and_survive_signing_up(visitor, rigging):
    assert (await visitor.open("/journey/stops/slap/")).path == "/journey/"

    won = await play_stop(visitor, rigging, WIN, name=new_name())
    assert "For the third star: Win, and play a SWAP" in won.text
    assert "New prize: Dots" in won.text
    assert "New prize: Ocean" in (await play_stop(visitor, rigging, WITH_THE_GOAL)).text
    await visitor.sign_up_as_guest()

    assert await stars_of(visitor) == [3, 0]
    assert (await visitor.open("/journey/stops/slap/")).path == "/journey/stops/slap/"


async def test_a_loss_costs_nothing_gives_a_tip_and_the_third_opens_the_next_stop(visitor, rigging):
    await visitor.sign_up()

    results = [await play_stop(visitor, rigging, LOSS) for _ in range(3)]

    assert "one was a SLAP" in results[0].text
    assert ["Next stop" in each.text for each in results] == [False, False, True]
    assert await stars_of(visitor) == [1, 0]


async def test_two_tabs_get_one_match_and_leaving_it_earns_nothing(visitor, rigging):
    await visitor.sign_up()
    other_tab = await visitor.open("/journey/stops/swap/")
    match = await begin_stop(visitor, rigging, LOSS)
    await visitor.api(f"/matches/{match}/pace", {"pace": "async"})  # As after two minutes away.

    assert (await visitor.send(other_tab.press("Play"))).path == f"/matches/{match}/"
    assert (await visitor.api(f"/matches/{match}"))["pace"] == "live"
    await visitor.api(f"/matches/{match}/leave", {})

    assert await stars_of(visitor) == [0]
    assert (await visitor.open(f"/matches/{match}/")).status == 200
    assert await begin_stop(visitor, rigging, WIN) != match


async def test_a_voided_match_gives_its_stars_back(visitor, rigging):
    match = (await play_stop(visitor, rigging, WIN, name=new_name())).path.split("/")[2]

    rigging.change(match, "void = true")

    assert await stars_of(visitor) == [0]


async def test_each_player_of_a_tablet_has_their_own_map(visitor, rigging):
    await play_stop(visitor, rigging, WIN, name=new_name())
    first = await visitor.api("/me")

    await visitor.submit("/who/", name=new_name())
    assert await stars_of(visitor) == [0]
    await visitor.send((await visitor.open("/who/")).press(first["name"]))
    assert await stars_of(visitor) == [2, 0]


async def test_only_a_prize_that_is_won_can_be_used_and_others_see_it(visitor, rigging, anyone):
    result = await play_stop(visitor, rigging, WIN, name=new_name())
    table, friend = await visitor.api("/matches", {"seats": 2}), await anyone.guest()
    await friend.post("/join", {"code": table["code"]})

    await visitor.send(result.press("Dots"))
    assert (await visitor.submit("/journey/prizes/wear/", prize="dragon")).status == 403
    await visitor.submit("/me/", avatar="dragon", theme="auto", language="en")

    seat = (await friend.view(table["id"]))["seats"][0]
    assert seat["card_back"] == "dots"
    assert seat["avatar"] != "dragon"


async def test_a_childs_stop_stays_in_the_group_and_is_in_their_export(new_visitor, rigging):
    school = await School.founded(new_visitor, 1)
    child = await school.child()

    match = (await play_stop(child, rigging, WITH_THE_GOAL)).path.split("/")[2]

    assert rigging.sql("SELECT group_id FROM matches_match WHERE id = %s", match) == [(school.id,)]
    exported = json.loads((await child.open("/me/data/")).text)
    assert exported["journey"] == [{"stop": "swap", "match": match, "stars": 3}]


async def total_of(visitor):
    return json.loads((await visitor.open("/me/data/")).text)["stars"]


async def test_a_match_with_friends_and_a_new_puzzle_earn_stars_too(new_visitor, rigging):
    winner, loser, leaver = players = [await new_visitor() for _ in range(3)]
    room = await winner.with_friends()
    match = room.path.split("/")[2]
    for each in (loser, leaver):
        await each.submit(re.search(r"/join/\w+/", room.text)[0], name=new_name())
    await rigging.deal(match, "red", ["red", "green green", "blue blue"])
    await leaver.api(f"/matches/{match}/leave", {})
    version = (await winner.api(f"/matches/{match}"))["version"]
    red = {"type": "play", "card": "red"}

    await winner.api(f"/matches/{match}/actions", {"id": "a", "version": version, "action": red})
    result = await loser.open(room.path)
    for _twice in range(2):
        await loser.submit("/puzzles/p001/", actions=json.dumps(solution("p001")))

    async def are_all_stored():
        return [await total_of(each) for each in players] == [2, 2, 0]

    assert ("You get 1 star" in result.text, "New prize: Dots" in result.text) == (True, True)
    await eventually(are_all_stored)


async def test_the_guided_game_flows_into_the_first_stop_and_is_in_the_export(visitor):
    guided = await visitor.open("/learn/")

    table = await visitor.send(guided.press("Continue", name=new_name()))

    exported = json.loads((await visitor.open("/me/data/")).text)
    assert table.path == f"/matches/{exported['journey'][0]['match']}/"
    assert [each["exercise"] for each in exported["exercises_finished"]] == ["learn"]


async def test_a_set_of_puzzles_leads_from_one_to_the_next_and_then_on_along_the_path(visitor, rigging):
    await play_stop(visitor, rigging, WIN, name=new_name())
    await play_stop(visitor, rigging, WIN, "slap")
    page = await visitor.open("/journey/stops/puzzles-slap/")

    for _puzzle in range(3):
        page = await visitor.send(
            page.press("Continue", actions=json.dumps(solution(page.path.split("/")[2])))
        )

    assert page.path == "/journey/stops/switch/"
