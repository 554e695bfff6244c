import re

from games.groups.needs import NEEDS
from tests.support.school import School, assigned_page, ids_of, set_needs, view_of

ALL = [need.field for need in NEEDS]


def marks(page):
    return set(re.findall(r"data-([\w-]+)", re.search("<html[^>]*>", page.text)[0]))


async def test_needs_follow_a_child_and_a_classmate_sees_only_the_head_start(lesson_of):
    school, (helped, classmate) = await lesson_of(2)
    await school.lesson("deal", deals_seen=0)
    before = await view_of(classmate)

    await set_needs(school, helped.id, *ALL)
    await school.lesson("deal", deals_seen=1)

    theirs, others = [await each.open(await assigned_page(each)) for each in (helped, classmate)]
    assert marks(theirs) - marks(others) == {"little", "large-print", "one-switch"}
    was, now = (
        next(seat for seat in view["seats"] if seat["player"] == helped.id)
        for view in (before, await view_of(classmate))
    )
    assert {name: now[name] for name in now if now[name] != was[name]} == {"head_start_ms": 600}
    for rated, ms in ((False, 600), (True, 0)):
        own = await helped.api("/matches", {"rated": rated})
        assert (await helped.api(f"/matches/{own['id']}"))["seats"][0]["head_start_ms"] == ms
    assert (
        '"has_more_time":true' in (await school.teacher.open(f"{school.path}children/{helped.id}/data/")).text
    )


async def test_the_grid_changes_only_the_children_of_its_own_group_that_it_showed(new_visitor, rigging):
    school, other = await School.founded(new_visitor, 2), await School.founded(new_visitor, 1)
    (first, second), (stranger,) = await ids_of(school), await ids_of(other)
    await set_needs(school, first, "has_more_time")

    await set_needs(school, second, "has_more_time")
    await set_needs(school, stranger, "has_more_time")
    await school.teacher.send((await school.teacher.open(f"{school.path}needs/")).press("Save"))

    having = "SELECT id FROM accounts_player WHERE has_more_time AND id = ANY(%s) ORDER BY id"
    assert [each for (each,) in rigging.sql(having, [first, second, stranger])] == sorted([first, second])
    await set_needs(school, first)
    assert rigging.sql(having, [first, second]) == [(second,)]
