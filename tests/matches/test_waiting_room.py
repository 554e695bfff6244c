"""The waiting room's choices and its new players, with no scripts."""

import asyncio

import pytest

from games.engine.house_rules import PRESETS
from tests.support.client import new_name
from tests.support.devices import current, on_the_device
from tests.support.school import School


async def waiting_room(host, **options):
    path = f"/matches/{(await host.api('/matches', options))['id']}"
    return path, await host.open(f"{path}/")


@pytest.fixture
async def host(visitor):
    await visitor.sign_up()
    return visitor


async def test_each_choice_takes_effect_by_itself_and_a_refused_one_drops_no_other(host):
    path, page = await waiting_room(host, turn_seconds=45)

    for words in ("Wild", "Easy", "Rated"):
        page = await host.send(page.press(words))
    assert "A rated match is for accounts only" in page.text
    page = await host.send(page.press("You may draw"))
    await host.send(page.press("Deal the cards"))

    view = await host.api(path)
    assert (view["status"], view["rated"], view["turn_seconds"]) == ("playing", False, 45)
    assert view["rules"] == {name: True for name in PRESETS["wild"] if name != "may_draw"}


async def test_choices_that_arrive_together_all_take_effect(host):
    path, page = await waiting_room(host)

    await asyncio.gather(*(host.send(page.press(words)) for words in ("Quick", "6", "Anyone", "15 seconds")))

    view = await host.api(path)
    assert (view["rules"], view["capacity"]) == ({"hand_size": 5}, 6)
    assert (view["visibility"], view["turn_seconds"]) == ("public", 15)


@pytest.mark.parametrize(
    "sent", [{}, {"seats": 11}, {"preset": "own"}, {"hand_size": ""}, {"seats": 3, "pace": "live"}]
)
async def test_what_is_not_one_choice_is_refused(host, sent):
    path, _ = await waiting_room(host)
    before = (await host.api(path))["revision"]

    page = await host.submit(f"{path}/options/", **sent)

    assert 'class="notice error"' in page.text
    assert (await host.api(path))["revision"] == before


async def test_a_new_guest_is_added_and_seated_and_the_host_can_still_deal(host):
    (path, page), name = await waiting_room(host), new_name()

    page = await host.follow(page, "Add a player")
    page = await host.send(page.press("Take a seat", name=name))
    await host.send(page.press("Deal the cards"))

    view = await host.api(path)
    assert (view["status"], view["you"], view["seats"][1]["name"]) == ("playing", 0, name)
    assert await on_the_device(host) == [seat["player"] for seat in view["seats"]]


async def test_a_child_logs_in_with_their_card_and_comes_back_to_a_seat(new_visitor):
    school = await School.founded(new_visitor, 2)
    tablet, (name, password) = await school.child(0), list(school.passwords.items())[1]
    (path, page), first = await waiting_room(tablet), await current(tablet)

    page = await tablet.follow(await tablet.follow(page, "Add a player"), "Log in, or use a card")
    page = await tablet.send(page.press("Log in", login=name, password=password))
    page = await tablet.send(page.press("Take a seat"))

    assert (page.path, await current(tablet)) == (f"{path}/", first)
    assert (await tablet.api(path))["seats"][1]["name"] == name


async def test_a_childs_visitor_sits_at_the_same_screen_once_the_adult_lets_them_in(new_visitor, rigging):
    school = await School.founded(new_visitor, 1)
    tablet = await school.child()
    path, page = await waiting_room(tablet)

    page = await tablet.follow(page, "Add a player")
    page = await tablet.send(page.press("Take a seat", name=new_name()))
    assert "Someone is waiting to join" in page.text
    await school.teacher.send((await school.teacher.open(school.path)).press("Let in"))

    seats = rigging.sql("SELECT device FROM matches_seat WHERE match_id = %s", path.split("/")[2])
    assert (len(seats), len(set(seats))) == (2, 1)
