import json
import re

import pytest

from tests.support.client import eventually, new_name
from tests.support.forms import PASSWORD
from tests.support.school import School, cards_on, code_of


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor, 1)


async def seat_names(visitor, match):
    return [seat["name"] for seat in (await visitor.api(f"/matches/{match}"))["seats"] if seat["player"]]


async def guest_code(guest):
    return re.search(r'id="guest-code"[^>]*>([\w-]+)', (await guest.submit("/me/group/")).text)[1]


async def adopt(school, code, name):
    return await school.teacher.submit(f"{school.path}guest/", code=code, name=name, confirm="")


async def test_a_child_has_their_own_name_in_the_group_though_a_stranger_has_it(school, anyone, new_visitor):
    leo = (await anyone.guest()).name
    [(login, password)] = (await school.add([leo])).items()
    child, classmate = await new_visitor(), await school.child()
    await child.log_in(login, password)
    table = await child.api("/matches", {"visibility": "group"})
    await classmate.api("/join", {"code": table["code"]})
    await school.begin_lesson()

    pages = [
        await school.teacher.open(school.path),
        await (await new_visitor()).open(f"/class/{school.code}/"),
        await child.open("/me/"),
        await classmate.open(f"/matches/{table['id']}/"),
        await classmate.open(f"/players/{login}/"),
        await classmate.open("/matches/", params={"opponent": leo.upper()}),
        await school.teacher.with_friends(),
    ]

    assert login == f"{leo} 2"
    assert (await seat_names(classmate, table["id"]))[0] == leo
    for page in pages:
        assert f'<bdi translate="no">{leo}</bdi>' in page.text, page.path
        assert login not in page.text, page.path


async def test_a_result_links_to_the_childs_profile_and_not_the_strangers(school, anyone):
    leo = (await anyone.guest()).name
    await school.add([leo])
    await school.begin_lesson()
    pupils = [await school.pupil(), await school.pupil()]
    await school.lesson("deal", deals_seen=0)
    [path] = {(await pupil.open("/lesson/")).path for pupil in pupils}
    await school.lesson("finish")

    assert f'href="/players/{leo.replace(" ", "%20")}%202/"' in (await pupils[0].open(path)).text


async def test_a_teacher_types_a_childs_new_name(school, new_visitor):
    child, [(login, password)] = await school.child(), school.passwords.items()
    path, match = f"{school.path}children/{(await child.api('/me'))['id']}/", await child.play_now()
    await school.add(["Otto"])

    assert "There is another OTTO" in (await school.teacher.submit(path, name="OTTO")).text
    assert "unkind" in (await school.teacher.submit(path, name="Idiot")).text
    await school.teacher.submit(path, name="Nell")

    async def is_renamed():
        return await seat_names(child, match) == ["Nell"]

    await eventually(is_renamed)
    assert (await (await new_visitor()).log_in(login, password)).path == f"/matches/{match}/"
    assert json.loads((await school.teacher.open(f"{path}data/")).text)["player"]["name_in_group"] == "Nell"
    await school.teacher.submit(path, name=(other := new_name()), login_too="on")
    assert (await (await new_visitor()).log_in(other, password)).path == f"/matches/{match}/"


async def test_a_guest_is_taken_into_a_group_with_their_matches(school, new_visitor, anyone):
    guest, login = await new_visitor(), new_name()
    alone = await guest.play_now(login)
    with_a_stranger, (stranger,) = await anyone.table(1, start=False, seats=2)
    await guest.api("/join", {"code": (await stranger.view(with_a_stranger))["code"]})
    await stranger.post(f"/matches/{with_a_stranger}/start")
    code = await guest_code(guest)

    found = await school.teacher.submit(f"{school.path}guest/", code=code.lower())
    assert login in found.text
    assert "They will leave 1 unfinished match" in found.text
    [card] = cards_on(await school.teacher.send(found.press("Add them", name="Nell"))).items()

    async def is_renamed():
        return await seat_names(guest, alone) == ["Nell"]

    await eventually(is_renamed)
    assert "with all your matches" in (await guest.open("/me/group/")).text
    assert await code_of(guest, "/matches", {"visibility": "public"}) == "forbidden"
    left = (await stranger.view(with_a_stranger))["seats"][1]
    assert (left["name"], left["left_at"] is not None) == (login, True)
    assert (card[0], (await (await new_visitor()).log_in(*card)).path) == (login, f"/matches/{alone}/")
    assert "No guest has that code" in (await adopt(school, code, "Otto")).text


async def test_a_child_gets_no_rematch_with_a_stranger_from_their_time_as_a_guest(
    school, visitor, anyone, rigging
):
    await visitor.play_now()
    match, (stranger,) = await anyone.table(1, start=False, seats=2)
    await visitor.api("/join", {"code": (await stranger.view(match))["code"]})
    await rigging.deal(match, "red", ["red", "blue blue"])
    await stranger.view(match, "?after=1")
    await stranger.act(match, 0, {"type": "play", "card": "red"})
    await adopt(school, await guest_code(visitor), "Nell")

    assert await code_of(visitor, f"/matches/{match}/rematch", {}) == "forbidden"


@pytest.mark.parametrize("since", ["time has passed", "they signed up"])
async def test_a_guests_code_stops_working(school, visitor, rigging, since):
    await visitor.play_now()
    code = await guest_code(visitor)
    if since == "they signed up":
        await visitor.sign_up_as_guest()
    else:
        rigging.sql("UPDATE groups_guestcode SET expires_at = now() WHERE code = %s", code.replace("-", ""))

    assert "No guest has that code" in (await adopt(school, code, "Nell")).text


@pytest.mark.parametrize(("name", "typed"), [("İrem", "irem"), ("Տաթևիկ", "ՏԱԹԵՎԻԿ"), ("Νίκος", "ΝΙΚΟΣ")])
async def test_a_name_logs_in_however_it_is_cased(new_visitor, name, typed):
    await (await new_visitor()).sign_up(name)
    again = await new_visitor()

    assert "Someone has that name already" in (await again.sign_up(typed)).text
    await again.log_in(typed, PASSWORD)
    assert (await again.api("/me"))["name"] == name
