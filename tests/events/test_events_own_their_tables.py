"""No table waits for an event that has moved on."""

import asyncio

import pytest

from tests.support.client import eventually, new_name
from tests.support.school import code_of, go_to_the_table, view_of


async def test_carry_on_reaches_a_grandparents_table_that_the_child_has_left(lesson_of):
    school, (child,) = await lesson_of(1)
    grandparent = await school.adult()
    table = await child.api("/matches", {"bots": ["easy"]})
    await grandparent.api("/join", {"code": table["code"]})
    match = f"/matches/{table['id']}"
    await child.api(f"{match}/start", {})
    await school.lesson("pause")
    await child.submit(f"{match}/leave/")
    assert (await grandparent.api(match))["paused"]

    await school.lesson("resume")

    assert not (await grandparent.api(match))["paused"]


async def test_a_paused_tournament_carries_on_when_its_organiser_is_deleted(new_visitor):
    organiser, *players = [await new_visitor() for _ in range(4)]
    await organiser.sign_up()
    made = await organiser.api("/tournaments", {"rounds": 1})
    for player in players:
        await player.submit(f"/join/{made['code']}/", name=new_name())
    await organiser.api(f"/tournaments/{made['id']}/rounds", {"round": 1})
    await organiser.submit(f"/tournaments/{made['id']}/board/pause/")
    match = f"/matches/{(await players[0].api('/matches'))['items'][0]['id']}"
    assert (await players[0].api(match))["paused"]

    await organiser.submit("/me/delete/")

    async def carries_on():
        return not (await players[0].api(match))["paused"]

    await eventually(carries_on)


async def test_end_lesson_reaches_the_own_table_of_a_child_who_has_logged_out(lesson_of):
    school, (pupil,) = await lesson_of(1)
    match = f"/matches/{await pupil.play_now()}"
    await pupil.submit("/accounts/logout/")

    await school.lesson("end")

    assert (await school.teacher.api(match))["status"] == "finished"


async def test_a_tournaments_pause_holds_the_tables_of_children_who_wait(championship_of):
    school = await championship_of(4)
    for _ in range(3):
        await school.tap_a_name()
    await school.press("deal", deals_seen=0)
    waiting = await school.tap_a_name()
    await school.lesson("let-in", child=waiting.id)
    await waiting.open("/lesson/")
    match = f"/matches/{await waiting.play_now()}"

    await school.press("pause")
    assert ((await waiting.api(match))["paused"], await code_of(waiting, "/matches", {})) == (True, "illegal")
    await school.press("resume")

    assert not (await waiting.api(match))["paused"]


async def test_a_tournament_and_its_lesson_have_one_board(championship_of):
    school = await championship_of(3)
    pupils = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    heat = [await go_to_the_table(pupil) for pupil in pupils]

    board = await school.lesson("deal", deals_seen=0)

    assert board.path == f"{school.tournament}board/"
    assert [await go_to_the_table(pupil) for pupil in pupils] == heat


async def test_a_second_tournament_is_not_dealt_into_a_lesson(lesson_of):
    school, _pupils = await lesson_of(3)
    made = await school.teacher.api("/tournaments", {"rounds": 1, "group": school.id})

    board = await school.teacher.submit(f"/tournaments/{made['id']}/board/deal/", deals_seen=0)

    assert "First press “Bring the class in”" in board.text


@pytest.mark.parametrize("delay", [0, 0.02, 0.05, 0.1])
async def test_a_child_can_be_deleted_while_the_class_is_dealt(lesson_of, delay):
    school, (goes, *stay) = await lesson_of(4)

    async def delete():
        await asyncio.sleep(delay)
        return await school.teacher.submit(f"{school.path}children/{goes.id}/delete/")

    pages = await asyncio.gather(school.lesson("deal", deals_seen=0), delete())

    assert [page.status for page in pages] == [200, 200]
    assert await code_of(goes, "/me") == "unauthenticated"
    assert {(await view_of(pupil))["status"] for pupil in stay} == {"playing"}


@pytest.mark.slow
async def test_a_lesson_ends_by_itself_only_after_an_hour_with_no_play(lesson_of, rigging, server):
    (busy, _), (idle, _) = lessons = [await lesson_of(1), await lesson_of(1)]
    for school, (pupil,) in lessons:
        await school.lesson("deal", deals_seen=0)
        await view_of(pupil)
        await school.lesson("finish")
        rigging.sql(
            "UPDATE lessons_lesson SET began_at = began_at - interval '4 hours',"
            " code_expires_at = code_expires_at - interval '4 hours' WHERE group_id = %s",
            school.id,
        )
    rigging.sql(
        "UPDATE matches_match SET touched_at = now() - interval '61 minutes' WHERE group_id = %s", idle.id
    )

    ending = server.command(
        "shell", "-c", "from games.lessons.actions import lessons; lessons.end_forgotten()"
    )

    assert ending.returncode == 0, ending.stderr
    running = "SELECT group_id FROM lessons_lesson WHERE ended_at IS NULL AND group_id = ANY(%s)"
    assert rigging.sql(running, [busy.id, idle.id]) == [(busy.id,)]
