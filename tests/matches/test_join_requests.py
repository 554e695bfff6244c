import pytest

from tests.support.client import new_name
from tests.support.devices import add_guest, current, tap_face
from tests.support.forms import PASSWORD
from tests.support.school import School, code_of


@pytest.fixture
async def family(new_visitor):
    family = await School.founded(new_visitor, 1)
    family.kid, [family.kids_name] = await family.child(), family.passwords
    family.table = await family.kid.api("/matches", {})
    family.link_to_table = f"/join/{family.table['code']}/"
    return family


async def ask(visitor, family):
    page = await visitor.open(family.link_to_table)
    waiting = await visitor.send(page.press("Ask to join", name=new_name()))
    assert "We have asked a grown-up" in waiting.text
    assert not any(name in each.text for each in (page, waiting) for name in (family.kids_name, "Class 3B"))


async def test_one_tap_seats_a_grandparent_and_the_next_link_just_works(family, visitor):
    await ask(visitor, family)

    page = await family.teacher.send((await family.teacher.open("/rules/")).press("Let in"))

    assert (page.path, "wants to play" in page.text) == ("/rules/", False)
    assert (await visitor.open(family.link_to_table)).path == f"/matches/{family.table['id']}/"
    assert await code_of(visitor, "/join", {"code": (await family.kid.api("/matches", {}))["code"]}) is None
    assert (await visitor.open(family.path)).status == 404


async def test_neither_a_child_nor_a_playing_adult_can_let_anyone_in(family, visitor):
    await ask(visitor, family)
    request = dict((await family.teacher.open("/")).press("Let in")[1])["request"]

    for member in (family.kid, await family.adult()):
        assert "wants to play" not in (await member.submit("/groups/requests/let-in/", request=request)).text

    assert "We have asked a grown-up" in (await visitor.open(family.link_to_table)).text


async def test_someone_who_is_turned_away_cannot_ask_again(family, visitor):
    await ask(visitor, family)

    await family.teacher.send((await family.teacher.open("/")).press("Turn away"))

    assert "You cannot sit at this table" in (await visitor.submit(family.link_to_table)).text
    assert "wants to play" not in (await family.teacher.open("/")).text


async def test_another_groups_child_cannot_ask(family, new_visitor):
    other = await (await School.founded(new_visitor, 1)).child()

    assert "You cannot sit at this table" in (await other.submit(family.link_to_table)).text


async def test_a_parent_answers_at_the_childs_tablet_and_gives_it_back(family, visitor):
    tablet, kid = family.teacher, (await family.kid.api("/me"))["id"]
    parent = (await tablet.api("/me"))["id"]
    await tablet.submit(f"{family.path}children/{kid}/here/")
    await tablet.submit("/who/switch/", player=kid)
    table = await tablet.api("/matches", {})
    family.link_to_table, room = f"/join/{table['code']}/", f"/matches/{table['id']}/"
    await ask(visitor, family)
    assert "Hand the tablet to" in (await tablet.open(room)).text

    page = await tablet.submit(f"/who/{parent}/?next={room}", password=PASSWORD)
    await tablet.send(page.press("Let in"))

    view = await tablet.api(room.rstrip("/"))
    assert (view["you"], view["host"], len(view["seats"])) == (0, 0, 2)


async def test_someone_who_asks_from_their_own_phone_is_not_seated_at_the_childs_tablet(family, visitor):
    await visitor.sign_up(name := new_name())
    await family.kid.log_in(name)
    await family.kid.log_in(family.kids_name, family.passwords[family.kids_name])
    await visitor.send((await visitor.open(family.link_to_table)).press("Ask to join"))

    await family.teacher.send((await family.teacher.open("/rules/")).press("Let in"))

    match = f"/matches/{family.table['id']}"
    assert len((await family.kid.api(f"{match}/start", {}))["seats"]) == 2
    assert 'id="curtain"' not in (await family.kid.open(f"{match}/")).text


@pytest.mark.parametrize("answer", ["Later", "Turn away"])
async def test_someone_put_aside_or_turned_away_can_be_let_in_from_the_groups_page(family, visitor, answer):
    await ask(visitor, family)

    home = await family.teacher.send((await family.teacher.open("/")).press(answer))
    await family.teacher.send((await family.teacher.open(family.path)).press("Let in"))

    assert "wants to play" not in home.text
    assert (await visitor.open(family.link_to_table)).path == f"/matches/{family.table['id']}/"


async def test_a_visitor_waits_on_through_the_deal_and_is_then_offered_to_watch(family, visitor):
    await ask(visitor, family)
    await family.kid.api(f"/matches/{family.table['id']}/bots", {"level": "easy"})
    await family.kid.api(f"/matches/{family.table['id']}/start", {})
    assert "We have asked a grown-up" in (await visitor.open(family.link_to_table)).text

    await family.teacher.send((await family.teacher.open("/")).press("Let in"))

    watching = await visitor.send((await visitor.open(family.link_to_table)).press("Watch"))
    assert watching.path == f"/matches/{family.table['id']}/"


@pytest.mark.parametrize("host", ["child", "guest"])
async def test_a_guest_at_a_childs_tablet_is_offered_a_seat_and_the_adult_is_asked(family, host):
    tablet, child = family.kid, await current(family.kid)
    guest = await add_guest(tablet, name := new_name())
    await tap_face(tablet, child if host == "child" else guest)
    room, other = await tablet.with_friends(), name if host == "child" else family.kids_name

    waiting = await tablet.send(room.press(other))
    await family.teacher.send((await family.teacher.open("/")).press("Let in"))
    await tablet.submit(f"/together/{room.path.split('/')[2]}/seat/", player=child)

    assert "Someone is waiting to join" in waiting.text
    assert {seat["player"] for seat in (await tablet.api(room.path.rstrip("/")))["seats"]} == {child, guest}
