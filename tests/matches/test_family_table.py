"""A family's lasting link."""

import asyncio
import re

import pytest

from tests.support.client import new_name
from tests.support.school import School


@pytest.fixture
async def family(new_visitor):
    made = await School.founded(new_visitor, 2)
    await made.teacher.submit(f"{made.path}settings/", name="The Otters", is_family="on")
    made.table = await link_of(made.teacher, made.path)
    return made


async def link_of(adult, group):
    return re.search(r'id="table-link" readonly value="http://[^/]+([^"]+)"', (await adult.open(group)).text)[
        1
    ]


async def test_members_who_sit_down_at_once_share_one_room(family):
    members = [family.teacher, await family.child(0), await family.child(1)]

    rooms = await asyncio.gather(*(each.submit(family.table) for each in members))

    [path] = {each.path for each in rooms}
    assert len((await family.teacher.api(path.rstrip("/")))["seats"]) == 3


async def test_a_members_home_page_says_who_waits_and_the_link_follows_the_match(family):
    first, second = await family.child(0), await family.child(1)
    assert "is waiting at our table" not in (await second.open("/")).text

    room = (await first.submit(family.table)).path
    assert (await second.send((await second.open("/")).press("is waiting at our table"))).path == room
    await first.submit(f"{room}start/")

    assert (await second.open(family.table)).path == room
    assert (await family.teacher.send((await family.teacher.open(family.table)).press("Watch"))).path == room


async def test_a_childs_own_match_against_bots_is_not_the_familys(family):
    alone = await (await family.child()).play_now()

    assert alone not in (await family.teacher.submit(family.table)).path


async def test_anyone_else_sees_nothing_until_an_adult_lets_them_in(family, visitor):
    room = (await (await family.child()).submit(family.table)).path

    pages = [await visitor.open(family.table), await visitor.submit(family.table, name=new_name())]
    pages += [await visitor.submit(family.table), await visitor.open("/")]
    assert not [name for page in pages for name in ("Otters", room, *family.passwords) if name in page.text]

    await family.teacher.send((await family.teacher.open("/?back")).press("Let in"))
    assert (await visitor.submit(family.table)).path == room


async def test_a_child_of_another_group_cannot_ask(family, new_visitor):
    outsider = await (await School.founded(new_visitor, 1)).child()

    assert (await outsider.submit(family.table)).status == 403


async def test_the_link_lasts_into_a_new_year_and_until_it_is_renewed(family):
    next_year = (await family.teacher.submit(f"{family.path}new-year/", name="The Otters")).path
    assert await link_of(family.teacher, next_year) == family.table

    await family.teacher.submit(f"{next_year}table/renew/")

    assert (await family.teacher.open(family.table)).status == 404
    assert (await family.teacher.open(await link_of(family.teacher, next_year))).status == 200
