"""Renaming, moving children on, archiving and deleting."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.models import Player
from games.groups.actions import child_accounts, membership, school_year
from games.groups.models import Group
from games.home import account_deletion
from tests.support.devices import current
from tests.support.school import School, cards_on, code_of, end_table, ids_of


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor, 2)


async def another_class(school):
    return (await school.teacher.submit("/groups/", name="Class 4B")).path


async def can_log_in(school, number=0):
    return await current(await school.child(number)) is not None


async def test_one_form_makes_a_class_with_its_children_and_shows_its_code(visitor):
    await visitor.sign_up()
    form = await visitor.open("/groups/")

    board = await visitor.send(form.press("start a lesson", name="3B", pasted="Mia\nTom"))

    assert ('id="code"' in board.text, "Children here: 0 of 2" in board.text) == (True, True)
    assert "Back to the lesson" in (await visitor.open("/?back")).text


async def test_a_new_classs_list_that_needs_a_question_is_not_lost(visitor):
    await visitor.sign_up()

    asking = await visitor.submit(
        "/groups/", name="3B", pasted="Ryan Smith\nAnn Lee\nJo Hart", starts_a_lesson=""
    )
    preview = await visitor.send(asking.press("Ryan"))

    board = await visitor.send(preview.press("Make the accounts"))
    assert ('id="code"' in board.text, "0 of 3" in board.text) == (True, True)


async def test_the_home_page_starts_a_lesson_for_a_class_and_not_for_a_family(school):
    home = await school.teacher.open("/?back")
    assert (await school.teacher.send(home.press("Start a lesson"))).path == f"{school.path}lesson/"

    renamed = await school.teacher.submit(f"{school.path}settings/", name="The Harts", is_family="on")

    assert "<h1>The Harts</h1>" in renamed.words
    assert "The Harts" not in (await school.teacher.open("/?back")).text


async def test_a_moved_child_keeps_their_login_and_history_and_leaves_the_old_classs_tables(
    lesson_of, rigging
):
    school, (moved, stays) = await lesson_of(2)
    await school.lesson("deal", deals_seen=0)
    played = await end_table(rigging, moved)
    await school.lesson("end")
    name = rigging.sql("SELECT name FROM accounts_player WHERE id = %s", moved.id)[0][0]
    await moved.log_in(name, school.passwords[name])
    waiting, to = await moved.api("/matches", {}), await another_class(school)

    page = await school.teacher.submit(f"{school.path}children/{moved.id}/move/", group=to.split("/")[2])

    assert (page.path, "<dd>1 / 1</dd>" in page.text) == (f"{to}children/{moved.id}/", True)
    assert await ids_of(school) == [stays.id]
    assert (await moved.api(f"/matches/{played}"))["status"] == "finished"
    assert (await moved.api(f"/matches/{waiting['id']}"))["error"]["code"] == "not_found"


async def test_a_child_cannot_be_moved_to_another_adults_group(school, new_visitor):
    other, (child, _) = await School.founded(new_visitor, 1), await ids_of(school)

    assert (await school.teacher.submit(f"{school.path}children/{child}/move/", group=other.id)).status == 404


async def test_a_list_offers_to_move_a_child_of_another_class_and_otherwise_makes_a_new_one(school):
    to, others = await another_class(school), await ids_of(school)
    await school.add(["Ana", "Ben"])
    ids = [each for each in await ids_of(school) if each not in others]

    preview = await school.teacher.submit(f"{to}children/", pasted="Ana\nBen")
    made = await school.teacher.send(preview.press("Make the accounts", **{"move-1-0": str(ids[0])}))

    assert "Move Ana from Class 3B" in preview.words
    assert [login[:4] for login in cards_on(made)] == ["Ben "]
    assert await ids_of(school) == [ids[1], *others]
    assert f"{to}children/{ids[0]}/" in (await school.teacher.open(to)).text


async def test_a_new_year_takes_the_ticked_children_on_and_archives_the_rest(school):
    helper, (goes_on, stays) = await school.adult("manager"), await ids_of(school)
    order = sorted(school.passwords)
    tablet = await school.child(list(school.passwords).index(order[0]))

    new = await school.teacher.submit(f"{school.path}new-year/", name="Class 4B", children=goes_on)

    assert f"{new.path}children/{goes_on}/" in (await helper.open(new.path)).text
    assert (await ids_of(school), await current(tablet)) == ([stays], goes_on)
    assert not await can_log_in(school, list(school.passwords).index(order[1]))
    assert "is archived" in (await school.teacher.submit(f"{school.path}new-year/", name="Again")).text


async def test_an_archived_class_cannot_log_in_or_play_until_it_is_brought_back(lesson_of):
    school, (pupil,) = await lesson_of(1, 1)
    link = await school.link("adult")
    await school.lesson("deal", deals_seen=0)

    page = await school.teacher.submit(f"{school.path}archive/")

    assert (await current(pupil), await can_log_in(school)) == (None, False)
    assert "has been archived" in (await pupil.log_in(*next(iter(school.passwords.items())))).text
    assert (await pupil.open(link)).status == 404
    assert "is archived" in (await school.lesson("begin")).text
    assert await code_of(school.teacher, "/tournaments", {"rounds": 1, "group": school.id}) == "illegal"
    await school.teacher.send(page.press("Bring it back"))
    assert await can_log_in(school)


async def test_a_deletion_offers_everything_first_and_can_be_undone(school):
    asking = await school.teacher.open(f"{school.path}delete/")
    data = json.loads((await school.teacher.follow(asking, "Download the children")).text)

    deleted = await school.teacher.send(asking.press("Delete"))

    assert sorted(each["player"]["name"] for each in data["children"]) == sorted(school.passwords)
    assert not await can_log_in(school)
    await school.teacher.send(deleted.press("Bring it back"))
    assert await can_log_in(school)


@pytest.mark.django_db(transaction=True)
def test_a_deleted_group_is_erased_after_30_days_or_with_its_only_adult():
    teacher, groups = Player.objects.create_user("Teacher"), [Group(name=name) for name in ("Old", "Recent")]
    for group, days in zip(groups, (31, 29), strict=True):
        membership.create_group(group, teacher)
        child_accounts.create(group, [f"{group.name} Mia"])
        school_year.delete(group)
        Group.objects.filter(pk=group.pk).update(deleted_at=timezone.now() - timedelta(days=days))

    account_deletion.erase_deleted_groups()
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Recent Mia", "Teacher"]

    account_deletion.delete(teacher)
    assert (Player.objects.count(), Group.objects.count()) == (0, 0)


async def test_a_refused_deletion_of_an_account_erases_no_deleted_class(school):
    await school.teacher.submit("/groups/", name="4B", pasted="Ana")
    await school.teacher.submit(f"{school.path}delete/")

    assert (await school.teacher.submit("/me/delete/")).status == 409

    assert len(await ids_of(school)) == len(school.passwords)


async def test_a_new_year_leaves_a_classs_visitors_behind(school):
    visitor = await school.adult()

    new = await school.teacher.submit(f"{school.path}new-year/", name="4B")

    assert (await visitor.api("/me"))["name"] not in new.text


async def test_a_child_keeps_last_years_tournament(school):
    child, other = await school.child(0), await school.child(1)
    made = await school.teacher.api("/tournaments", {"rounds": 1, "group": school.id, "pace": "async"})
    for each in (child, other):
        await each.submit(f"/tournaments/{made['id']}/join/")
    await school.teacher.api(f"/tournaments/{made['id']}/rounds", {"round": 1})

    await school.teacher.submit(f"{school.path}new-year/", name="4B", children=await current(child))

    assert (await child.open(f"/tournaments/{made['id']}/")).status == 200


async def test_a_child_cannot_stop_their_tables_clock_from_their_own_settings(school, rigging):
    child = await school.child()

    await child.send((await child.open("/me/")).press("Save", is_little="on"))

    assert rigging.sql("SELECT is_little FROM accounts_player WHERE id = %s", await current(child)) == [
        (False,)
    ]
