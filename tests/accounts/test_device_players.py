import pytest

from tests.support.client import new_name
from tests.support.devices import add_guest, current, on_the_device
from tests.support.forms import PASSWORD
from tests.support.school import School, code_of


async def test_a_browser_keeps_several_guests_and_acts_as_any(visitor, new_visitor):
    assert await on_the_device(visitor) == []
    first, second = await add_guest(visitor), await add_guest(visitor)
    stranger = await add_guest(await new_visitor())

    assert await on_the_device(visitor) == [first, second]
    assert (await current(visitor), (await visitor.api(f"/me?as={second}"))["id"]) == (first, second)
    for other in (stranger, "x", 10**30):
        assert await code_of(visitor, f"/me?as={other}") == "forbidden"
    assert await code_of(await new_visitor(), f"/me?as={first}") == "forbidden"
    await visitor.submit("/who/switch/", player=second)
    assert await current(visitor) == second


async def test_adding_a_player_needs_the_csrf_header(visitor):
    assert await code_of(visitor, "/device/players", {"name": new_name()}) == "forbidden"


async def test_a_login_keeps_the_guest_and_a_logout_takes_only_its_own_player_off(visitor, new_visitor):
    await (await new_visitor()).sign_up(name := new_name())
    guest = await add_guest(visitor)

    await visitor.log_in(name)
    await visitor.log_in(name)
    assert sorted(await on_the_device(visitor)) == sorted([guest, await current(visitor)])
    await visitor.submit("/accounts/logout/")

    assert (await current(visitor), await on_the_device(visitor)) == (None, [guest])
    assert "Who is playing?" in (await visitor.open("/")).text
    await visitor.submit("/who/take-off/", player=guest)
    assert await on_the_device(visitor) == []


async def test_a_teacher_is_behind_their_password(new_visitor):
    school = await School.founded(new_visitor, 1)
    tablet, teacher = school.teacher, await current(school.teacher)
    old_page = await tablet.open(f"{school.path}settings/")
    await tablet.log_in(*next(iter(school.passwords.items())))
    child = await current(tablet)

    assert await code_of(tablet, f"/me?as={teacher}") == "forbidden"
    assert (await tablet.send(old_page.press("Make new cards"))).status == 403
    asking = await tablet.submit("/who/switch/", player=teacher, next=school.path)
    assert "Incorrect password" in (await tablet.send(asking.press("Log in", password="guess"))).text
    assert await current(tablet) == child
    assert (await tablet.send(asking.press("Log in", password=PASSWORD))).path == school.path


async def test_a_parent_is_played_for_only_at_the_shared_table(new_visitor):
    school = await School.founded(new_visitor, 1)
    tablet, parent = school.teacher, await current(school.teacher)
    own = await tablet.play_now()
    await tablet.log_in(*next(iter(school.passwords.items())))

    await tablet.submit(f"/who/{parent}/", password=PASSWORD)

    room = await tablet.send((await tablet.with_friends()).press(next(iter(school.passwords))))
    shared = (await tablet.send(room.press("Deal the cards"))).path.rstrip("/")

    assert (await tablet.open(school.path)).status == 404  # The child is the current player now.
    assert (await tablet.api(f"{shared}?as={parent}"))["you"] == 0
    assert await code_of(tablet, f"/matches/{own}?as={parent}") == "forbidden"
    assert await code_of(tablet, f"/matches?as={parent}") == "forbidden"


@pytest.mark.parametrize("how", ["logging out everywhere", "a ban"])
async def test_a_player_is_taken_off_from_elsewhere(visitor, new_visitor, rigging, how):
    phone = await new_visitor()
    await phone.sign_up(name := new_name())
    await visitor.log_in(name)
    account, guest = await current(visitor), await add_guest(visitor)
    await visitor.submit("/who/switch/", player=guest)

    if how == "a ban":
        rigging.sql("UPDATE accounts_player SET barred_until = '3000-01-01' WHERE id = %s", account)
    else:
        await phone.submit("/me/devices/")

    assert (await on_the_device(visitor), await code_of(visitor, f"/me?as={account}")) == (
        [guest],
        "forbidden",
    )


async def test_the_clock_runs_only_for_someone_at_another_device(visitor, anyone):
    _host, second = await add_guest(visitor), await add_guest(visitor)
    clocks = []
    for far_away in ([], [await anyone.guest()]):
        made = await visitor.api("/matches", {})
        await visitor.api(f"/join?as={second}", {"code": made["code"]})
        for player in far_away:
            await player.post("/join", {"code": made["code"]})
        view = await visitor.api(f"/matches/{made['id']}/start", {})
        while view["phase"] == "slap":  # The first card turned up was a SLAP.
            view = await visitor.api(f"/matches/{made['id']}?wait={view['revision']}")
        clocks.append(view["deadline_in_ms"] is not None)

    assert clocks == [False, True]


async def test_a_rated_match_refuses_two_seats_from_one_browser(visitor, new_visitor):
    await (await new_visitor()).sign_up(name := new_name())
    await visitor.sign_up()
    first = await current(visitor)
    await visitor.log_in(name)
    rated, friendly = await visitor.api("/matches", {"rated": True}), await visitor.api("/matches", {})

    assert await code_of(visitor, f"/join?as={first}", {"code": rated["code"]}) == "illegal"
    assert await code_of(visitor, f"/join?as={first}", {"code": friendly["code"]}) is None
    assert await code_of(visitor, f"/matches/{friendly['id']}/options", {"rated": True}) == "illegal"


async def test_a_child_cannot_be_seated_with_a_guest_at_their_tablet(new_visitor):
    tablet = await (await School.founded(new_visitor, 1)).child()
    child = await current(tablet)
    await add_guest(tablet)
    room = await tablet.with_friends()

    await tablet.submit(f"/together/{room.path.split('/')[2]}/seat/", player=child)

    assert f'id="seat-{child}"' not in room.text
    assert len((await tablet.api(room.path.rstrip("/")))["seats"]) == 1


async def test_children_at_one_tablet_are_dealt_to_one_table_and_go_with_the_lesson(new_visitor):
    school = await School.founded(new_visitor, 9)
    await school.begin_lesson()
    tablet = await school.pupil()
    guest = await add_guest(tablet)
    for _ in range(2):
        await tablet.send((await tablet.open("/lesson/another/")).press("Kid"))
    for _ in range(6):
        await school.pupil()
    children = set(await on_the_device(tablet)) - {guest}

    await school.lesson("deal", deals_seen=0)

    table = await tablet.open("/lesson/")
    assert len(children) == 3
    assert children <= {seat["player"] for seat in (await tablet.api(table.path.rstrip("/")))["seats"]}
    assert '"hand": []' in table.text
    await school.lesson("end")
    assert await on_the_device(tablet) == [guest]


async def test_a_latecomer_joins_the_table_of_their_tablet_and_does_not_take_it_away(new_visitor):
    school = await School.founded(new_visitor, 2)
    await school.begin_lesson()
    tablet = await school.pupil()
    await school.lesson("deal", deals_seen=0)
    table = (await tablet.open("/lesson/")).path
    pressed = (await tablet.open("/lesson/another/")).press("Kid")
    asking, late = await tablet.send(pressed), int(dict(pressed[1])["child"])

    await school.lesson("let-in", child=late)
    assert (await tablet.open(asking.address)).path == table
    await school.lesson("seat", child=late)

    assert (await tablet.api(f"{table.rstrip('/')}?as={late}"))["you"] is not None


async def test_with_friends_leads_back_to_the_room_where_they_still_sit_alone(visitor):
    first, again = await visitor.with_friends(), await visitor.with_friends()
    await visitor.send(first.press("Easy"))

    assert first.path == again.path != (await visitor.with_friends()).path


async def test_a_room_for_a_match_over_days_is_on_the_home_page_and_is_not_opened_again(visitor):
    room = await visitor.with_friends()
    assert room.path not in (await visitor.open("/?back")).text

    await visitor.send(room.press("Over days"))

    assert room.path in (await visitor.open("/?back")).text
    assert (await visitor.with_friends()).path != room.path
