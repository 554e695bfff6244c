"""An adult logs a guest or a child in at a new browser, by a link that works once."""

import re

import pytest

from tests.support.devices import current
from tests.support.school import School, adopt, ids_of


async def link_for(adult, player):
    page = await adult.submit(f"/hand-back/{player}/")
    found = re.search(r'value="http://[^/]+(/move/[^"]+)"', page.text)
    return found and found[1]


@pytest.fixture
async def owner(new_visitor, administrator):
    made = await new_visitor()
    await made.log_in(administrator)
    return made


async def test_an_owner_hands_a_guest_back_once_and_the_log_says_so(owner, visitor, new_visitor):
    await visitor.play_now()
    guest, browser = await current(visitor), await new_visitor()
    link = await link_for(owner, guest)

    await browser.submit(link)

    assert await current(browser) == guest
    assert (await (await new_visitor()).submit(link)).status == 404
    name = (await browser.api("/me"))["name"]
    assert f"logs in as {name}" in (await owner.open("/admin/moderation/logentry/")).words


async def test_only_a_childs_own_adult_hands_them_back_and_nobody_an_account(owner, new_visitor, visitor):
    school = await School.founded(new_visitor, 1)
    [child], helper = await ids_of(school), await school.adult()

    assert [await link_for(each, child) for each in (owner, helper, await school.child())] == [None] * 3
    assert await link_for(owner, await current(helper)) is None
    await visitor.submit(await link_for(school.teacher, child))
    assert await current(visitor) == child


@pytest.mark.parametrize("change", ["time", "card", "archive", "adoption"])
async def test_a_link_stops_working(owner, new_visitor, visitor, rigging, change):
    school = await School.founded(new_visitor, 1)
    [player] = await ids_of(school)
    link = await link_for(school.teacher, player)

    if change == "time":
        rigging.sql(
            "UPDATE accounts_loginlink SET expires_at = expires_at - interval '15 min' WHERE player_id = %s",
            player,
        )
    elif change == "adoption":
        await (guest := await new_visitor()).play_now()
        link = await link_for(owner, await current(guest))
        await adopt(school, guest, "Mia")
    else:
        await school.teacher.submit(
            school.path + ("archive/" if change == "archive" else f"children/{player}/card/")
        )

    assert (await visitor.submit(link)).status == 404
