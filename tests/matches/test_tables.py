import asyncio

from tests.support.client import eventually, new_name
from tests.support.school import School, code_of

RED = {"type": "play", "card": "red"}


async def test_the_host_arranges_the_table_before_the_deal_and_not_after(anyone):
    match, (host, _) = await anyone.table(2, start=False)
    old_code, late = (await host.view(match))["code"], await anyone.guest()
    calls = [
        ("options", {"seats": 6, "pace": "async", "visibility": "public"}),
        ("order", {"order": [1, 0]}),
        ("code", None),
    ]

    for call, body in calls:
        view = await host.post(f"/matches/{match}/{call}", body)
    assert (view["capacity"], view["pace"], view["visibility"], view["you"]) == (6, "async", "public", 1)
    assert (await late.ask("POST", "/join", {"code": old_code})).refusal == (404, "not_found")
    await late.post("/join", {"code": view["code"]})
    assert (await host.ask("POST", f"/matches/{match}/options", {"seats": 2})).refusal == (409, "illegal")
    assert (await host.ask("POST", f"/matches/{match}/order", {"order": [0, 0, 1]})).refusal == (409, "stale")

    await host.post(f"/matches/{match}/start")
    for call, body in calls:
        answer = await host.ask("POST", f"/matches/{match}/{call}", body)
        assert (answer.refusal, "dealt already" in answer.body["error"]["message"]) == (
            (409, "started"),
            True,
        )


async def test_a_waiting_room_lists_public_tables_and_someone_removed_cannot_walk_back_in(anyone, visitor):
    public, (host,) = await anyone.table(1, start=False, seats=3, visibility="public")
    private, _ = await anyone.table(1, start=False, seats=3)
    lobby = (await visitor.with_friends()).text
    assert (public in lobby, private in lobby) == (True, False)

    assert (await visitor.submit(f"/lobby/{public}/", name=new_name())).path == f"/matches/{public}/"
    await host.ask("DELETE", f"/matches/{public}/seats/1")

    assert (await visitor.submit(f"/lobby/{public}/")).status == 403
    assert public not in (await visitor.with_friends()).text


async def test_quick_play_gathers_those_who_ask_together_and_fills_up_with_bots(new_visitor, anyone, rigging):
    await anyone.table(2)  # Somebody else is online.
    pair = [await new_visitor() for _ in range(2)]

    [path] = {page.path for page in await asyncio.gather(*(each.find_players() for each in pair))}
    assert (await pair[0].api(path.rstrip("/")))["status"] == "waiting"
    rigging.change(path.split("/")[2], "deals_at = now()")

    async def dealt():
        view = await pair[0].api(path.rstrip("/"))
        return view["status"] == "playing" and view

    assert [seat["bot"] for seat in (await eventually(dealt))["seats"]] == [None, None, "easy", "easy"]


async def test_a_returning_player_is_led_to_their_match_but_home_still_works(visitor, server):
    match = await visitor.play_now()

    assert (await visitor.open("/")).path == f"/matches/{match}/"
    assert (await visitor.open("/", headers={"Referer": f"{server.url}/matches/{match}/"})).path == "/"


async def test_players_invite_those_they_have_played_with_and_blocked_pairs_never_sit_together(
    new_visitor, rigging
):
    ani, davit, stranger = visitors = [await new_visitor() for _ in range(3)]
    for each in visitors:
        await each.sign_up()
    me = [await each.api("/me") for each in visitors]
    first = await ani.api("/matches", {})
    await davit.api("/join", {"code": first["code"]})
    await rigging.deal(first["id"], "red", ["red", "green"])
    await ani.api(f"/matches/{first['id']}?after=1")
    await ani.api(f"/matches/{first['id']}/actions", {"id": "a", "version": 0, "action": RED})
    second = await ani.api("/matches", {"visibility": "private"})
    invite = f"/matches/{second['id']}/invite/"

    assert (await ani.submit(invite, player=me[2]["id"])).status == 403
    await ani.submit(invite, player=me[1]["id"])
    assert f"{me[0]['name']} invites you" in (await davit.open("/")).words
    assert (await stranger.submit(f"/lobby/{second['id']}/")).status == 404
    assert (await davit.submit(f"/lobby/{second['id']}/")).path == f"/matches/{second['id']}/"

    await davit.submit("/me/people/block/", name=me[0]["name"])

    assert len((await ani.api(f"/matches/{second['id']}"))["seats"]) == 1
    assert await code_of(davit, "/join", {"code": second["code"]}) == "forbidden"
    assert await code_of(ani, "/join", {"code": (await davit.api("/matches", {}))["code"]}) == "forbidden"
    assert (await ani.submit(invite, player=me[1]["id"])).status == 403
    await ani.api(f"/matches/{first['id']}/rematch", {})
    assert await code_of(davit, f"/matches/{first['id']}/rematch", {}) == "forbidden"


async def test_someone_who_goes_back_home_is_not_dealt_in_by_quick_play(new_visitor, rigging):
    school = await School.founded(new_visitor, 2)  # Their quick table is no other test's.
    gone, staying = await school.child(0), await school.child(1)
    path = (await gone.find_players()).path
    assert (await staying.find_players()).path == path

    await gone.open("/?back")
    rigging.change(path.split("/")[2], "deals_at = now()")

    async def dealt():
        view = await staying.api(path.rstrip("/"))
        return view["status"] == "playing" and view

    view = await eventually(dealt)
    assert (view["you"], [seat["bot"] for seat in view["seats"]]) == (0, [None, "easy", "easy", "easy"])


async def test_nobody_who_looks_for_players_is_moved_to_a_table_with_other_rules(new_visitor):
    school = await School.founded(new_visitor, 2)
    wild, plain = await school.child(0), await school.child(1)
    room = await wild.send((await wild.with_friends()).press("Wild"))
    await wild.send(room.press("Find players"))

    assert (await plain.find_players()).path != room.path
