"""Learning first, the clock and hints, and the lesson's end."""

import re

from tests.support.devices import current
from tests.support.school import another_child, assigned_page, code_of, end_table, go_to_the_table, view_of
from tests.support.solo import TWO_TAPS


async def test_everyone_learns_first_and_only_the_teachers_own_screen_says_who_is_done(lesson_of):
    school, (quick, slow) = await lesson_of(2, 1)
    await slow.submit("/learn/")  # Some other day.

    await school.lesson("learn")
    latecomer = await school.pupil()
    assert [await assigned_page(each) for each in (quick, slow, latecomer)] == ["/learn/"] * 3
    assert (await quick.submit("/learn/")).path == await assigned_page(quick) == "/lesson/"

    projected, own = await school.board(), await school.lesson("own-screen", is_own=1)
    assert ("Ready to play: 1 of 3" in projected.text, 'id="learners"' in projected.text) == (True, False)
    assert own.text.count('aria-label="Done"') == 1
    await school.lesson("deal", deals_seen=0)
    assert (await assigned_page(slow)).startswith("/matches/")


async def test_the_children_at_one_tablet_learn_in_turn(lesson_of):
    school, (tablet,) = await lesson_of(1, 1)
    second = await another_child(tablet)
    await school.lesson("learn")

    await tablet.submit("/learn/")
    assert (await current(tablet), await assigned_page(tablet)) == (tablet.id, "/learn/")
    assert tablet.id != second

    await tablet.submit("/learn/")
    assert "Ready to play: 2 of 2" in (await school.board()).text


async def test_the_clock_is_off_in_a_first_lesson_and_then_on_until_the_teacher_chooses(lesson_of):
    school, _pupils = await lesson_of(0, 2)
    clocks = []

    for choice in ({}, {}, {"turn_seconds": 0}, {}):
        pupils = [await school.pupil() for _ in range(2)]
        await school.teacher.send((await school.board()).press("Save", **choice))
        await school.lesson("deal", deals_seen=0)
        clocks.append((await view_of(pupils[0]))["turn_seconds"])
        await school.lesson("end")
        await school.begin_lesson()

    assert clocks == [None, 30, None, None]


async def test_the_teacher_chooses_whether_there_are_hints(lesson_of):
    school, (pupil, _other) = await lesson_of(2)
    await school.lesson("deal", deals_seen=0)
    assert 'id="hint"' in (await pupil.open(await assigned_page(pupil))).text

    await school.teacher.send((await school.board()).press("Save", offers_hints=0))
    await school.lesson("deal", deals_seen=1)

    table = await assigned_page(pupil)
    assert 'id="hint"' not in (await pupil.open(table)).text
    assert await code_of(pupil, f"{table}hint", {}) == "illegal"


async def test_the_board_shows_the_faces_of_those_who_are_missing(lesson_of):
    school, (pupil,) = await lesson_of(1, 2)

    board = await school.board()

    missing = re.findall(r"<b>(.*?)</b>", re.search(r'id="missing".*?</div>', board.words)[0])
    assert "Children here: 1 of 3" in board.text
    assert set(missing) == set(school.passwords) - {(await pupil.api("/me"))["name"]}


async def test_the_end_names_something_true_about_each_child_and_sends_their_tablets_home(lesson_of, rigging):
    school, (player,) = await lesson_of(1, 4)
    await school.lesson("deal", deals_seen=0)
    table = await go_to_the_table(player)
    await end_table(rigging, player)
    await school.lesson("finish")
    solver, learner, idle = [await school.pupil() for _ in range(3)]
    puzzle, _wrong, *right = TWO_TAPS
    await solver.api(
        f"/puzzles/{puzzle}/solution", {"actions": [{"type": "play", "card": each} for each in right]}
    )
    await learner.submit("/learn/")
    names = [(await each.api("/me"))["name"] for each in (player, solver, learner, idle)]

    page = await school.lesson("end")

    praise = dict(re.findall(r"<b>([^<]+)</b><small>(For [^<]+)", page.words))
    assert list(praise) == sorted(names)
    assert [praise[name] for name in names[1:]] == [
        "For solving 1 puzzle.",
        "For learning every card.",
        "For joining in.",
    ]
    assert (await player.open(table)).path == "/"
