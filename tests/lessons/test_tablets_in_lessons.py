"""Children come to a tablet and go, and the others at it play on."""

from tests.support.devices import current, on_the_device, tap_face
from tests.support.school import another_child, assigned_page, go_to_the_table, view_of


def people(view):
    return {seat["player"] for seat in view["seats"]} - {None}


async def test_a_latecomer_at_a_tablet_leaves_its_heat_alone(championship_of):
    school = await championship_of(4)
    tablet, *_others = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    heat = await go_to_the_table(tablet)

    late = await another_child(tablet)
    await school.lesson("let-in", child=late)

    assert (await go_to_the_table(tablet), await current(tablet)) == (heat, tablet.id)
    assert late in await on_the_device(tablet)


async def test_a_latecomer_who_is_let_in_just_after_a_deal_is_in_the_next(lesson_of):
    school, (tablet,) = await lesson_of(1, absent=1)
    await school.lesson("deal", deals_seen=0)
    late = await another_child(tablet)
    await school.lesson("deal", deals_seen=1)
    await go_to_the_table(tablet)

    await school.lesson("let-in", child=late)
    await school.lesson("deal", deals_seen=2)

    assert people(await view_of(tablet)) == {tablet.id, late}


async def test_another_child_can_ask_after_the_code_has_lapsed(lesson_of, rigging):
    school, (tablet,) = await lesson_of(1, absent=1)
    await school.lesson("deal", deals_seen=0)
    table = await go_to_the_table(tablet)
    await school.lesson("finish")
    rigging.sql("UPDATE lessons_lesson SET code_expires_at = now() WHERE group_id = %s", school.id)
    assert "Another child at this tablet" in (await tablet.open(table)).text

    late = await another_child(tablet)

    assert f'id="let-in-{late}"' in (await school.board()).text


async def test_freeing_one_name_leaves_the_other_child_in_the_lesson(lesson_of):
    school, (tablet,) = await lesson_of(1, absent=1)
    second = await another_child(tablet)
    freed = await current(tablet)

    await school.lesson("release", child=freed)

    assert "Wait here" in (await tablet.open("/lesson/")).text
    assert {await current(tablet)} == {tablet.id, second} - {freed}


async def test_two_children_at_a_tablet_who_are_kept_apart_take_turns(lesson_of):
    school, (tablet,) = await lesson_of(1, absent=1)
    second = await another_child(tablet)
    await school.teacher.submit(f"{school.path}apart/", first=tablet.id, second=second)

    dealt = []
    for deal in range(4):
        await school.lesson("deal", deals_seen=deal)
        await go_to_the_table(tablet)
        dealt += people(await view_of(tablet))

    assert dealt in ([tablet.id, second] * 2, [second, tablet.id] * 2)


async def test_a_child_is_still_there_when_the_teacher_adds_them_to_her_own_device(lesson_of):
    school, (pupil,) = await lesson_of(1)
    await school.teacher.submit(f"{school.path}children/{pupil.id}/here/")
    assert pupil.id in await on_the_device(school.teacher)

    await school.lesson("deal", deals_seen=0)

    assert people(await view_of(pupil)) == {pupil.id}


async def test_a_child_who_came_too_late_to_enter_hands_the_tablet_to_a_finalist(championship_of):
    school = await championship_of(4, rounds=1, final="on")
    tablet, *others = pupils = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    for pupil in pupils:
        await go_to_the_table(pupil)
    late = await another_child(tablet)
    await school.lesson("let-in", child=late)
    await school.press("finish")
    await tap_face(tablet, late)
    assert (await assigned_page(tablet)) == school.tournament

    await school.press("deal", deals_seen=1)

    for page in (await assigned_page(tablet), "/lesson/"):
        await tablet.open(page, allow_redirects=False)
        assert await current(tablet) == late  # Only the page's button switches the player.
    final = await tablet.open(await assigned_page(tablet))
    assert (final.path, await current(tablet)) == (await go_to_the_table(others[0]), tablet.id)
