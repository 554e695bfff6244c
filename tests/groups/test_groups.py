import json
import re

import pytest

from tests.support.school import School, cards_on, code_of


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor)


async def test_an_adult_resets_exports_and_deletes_a_childs_account(school):
    child = await school.child()
    me = await child.api("/me")
    path = f"{school.path}children/{me['id']}/"

    card = cards_on(await school.teacher.submit(f"{path}card/"))
    assert await code_of(child, "/me") == "unauthenticated"
    assert (await child.log_in(me["name"], card[me["name"]])).path == "/"
    assert json.loads((await school.teacher.open(f"{path}data/")).text)["player"]["name"] == me["name"]
    await school.teacher.submit(f"{path}delete/")

    assert await code_of(child, "/me") == "unauthenticated"


async def test_a_link_lets_adults_in_until_it_is_revoked_and_children_always_keep_one(school, new_visitor):
    link, late = await school.link("adult"), await new_visitor()
    assert "needs an adult" in (await school.teacher.submit("/groups/leave/", group=school.id)).text
    helper = await school.adult("manager")
    page = await helper.open(school.path)

    await helper.submit(
        f"{school.path}links/revoke/", link=re.search(r'name="link" value="(\d+)"', page.text)[1]
    )
    await late.sign_up()

    assert (await late.submit(link)).status == 404
    await school.teacher.submit("/groups/leave/", group=school.id)
    assert (await school.teacher.open(school.path)).status == 404


async def test_children_meet_only_their_group_by_any_route(school, anyone, visitor):
    child, classmate, parent = await school.child(0), await school.child(1), await school.adult()
    await visitor.sign_up()
    public, (host,) = await anyone.table(1, start=False, seats=4, visibility="public")
    private = await host.post("/matches", {})

    assert await code_of(child, "/matches", {"visibility": "public"}) == "forbidden"
    assert await code_of(child, f"/matches/{public}") == "not_found"
    assert public not in (await child.with_friends()).text
    assert (await child.submit(f"/lobby/{public}/")).status == 404
    for code in (private["code"], (await host.view(public))["code"]):
        assert await code_of(child, "/join", {"code": code}) == "forbidden"
        assert host.name not in (await child.open(f"/join/{code}/")).text

    for opener in (child, parent):
        table = await opener.api("/matches", {})
        assert await code_of(classmate, "/join", {"code": table["code"]}) is None
        assert await code_of(visitor, "/join", {"code": table["code"]}) == "forbidden"
        assert await code_of(opener, f"/matches/{table['id']}/options", {"visibility": "public"}) in (
            "forbidden",
            "illegal",
        )
        assert (await school.teacher.api(f"/matches/{table['id']}"))["hand"] == []

    mixed = await parent.api("/matches", {})
    await visitor.api("/join", {"code": mixed["code"]})
    assert await code_of(child, "/join", {"code": mixed["code"]}) == "forbidden"
    assert (
        "Nobody has that name"
        in (await visitor.submit("/me/people/block/", name=next(iter(school.passwords)))).text
    )
    quick = await child.api((await child.find_players()).path.rstrip("/"))
    assert quick["visibility"] == "group"


async def test_a_group_table_is_listed_and_watched_only_in_its_group(school, visitor):
    child = await school.child()
    table = await school.teacher.api("/matches", {"visibility": "group"})
    await visitor.sign_up()

    assert [table["id"] in (await each.with_friends()).text for each in (child, visitor)] == [True, False]
    assert [await code_of(each, f"/matches/{table['id']}") for each in (child, visitor)] == [
        None,
        "not_found",
    ]
    assert await code_of(visitor, "/matches", {"visibility": "group"}) == "invalid"


async def test_a_removed_adult_leaves_the_childrens_tables_and_cannot_come_back(school):
    child, link, parent = await school.child(), await school.link("adult"), await school.adult()
    table = await child.api("/matches", {})
    await parent.api("/join", {"code": table["code"]})

    await school.teacher.submit(f"{school.path}adults/remove/", player=(await parent.api("/me"))["id"])

    assert len((await child.api(f"/matches/{table['id']}"))["seats"]) == 1
    assert (await parent.submit(link)).status == 404


async def test_an_adult_warns_a_child_from_their_page(school):
    child = await school.child()

    await school.teacher.submit(
        f"{school.path}children/{(await child.api('/me'))['id']}/sanction/", kind="warn", reason="unkind"
    )

    assert "This is a warning." in (await child.open("/")).text
