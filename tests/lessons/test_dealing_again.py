"""Children whose tables have ended are dealt again with each other."""

import random
from collections import defaultdict
from datetime import timedelta

import pytest

from games.lessons import seating_plan
from games.lessons.actions.dealing_again import is_time_to_deal
from tests.support.client import eventually, react
from tests.support.school import end_table, view_of

ONE_PASS_MS = 2600  # Of the job that deals.


@pytest.mark.parametrize(
    ("seconds", "is_another_playing", "is_time"),
    [
        ([9], False, False),
        ([10], False, True),
        ([24], True, False),
        ([25], True, True),
        ([30, 5], True, False),
        ([10, 10, 5], True, True),
        ([], True, False),
        ([], False, True),
    ],
)
def test_a_table_that_has_ended_waits_a_little_for_another_to_mix_with(seconds, is_another_playing, is_time):
    since = [timedelta(seconds=each) for each in seconds]

    assert is_time_to_deal(since, is_another_playing=is_another_playing) == is_time


@pytest.mark.parametrize("seed", range(5))
def test_those_who_have_shared_a_table_are_parted(seed):
    earlier = [set(range(first, first + 3)) for first in (0, 3, 6)]

    plan = seating_plan.into_tables(range(9), 3, defaultdict(set), random.Random(seed), earlier=earlier)

    assert [sorted(child // 3 for child in table) for table in plan] == [[0, 1, 2]] * 3


async def dealt_in_pairs(lesson_of, tables, **options):
    school, pupils = await lesson_of(2 * tables)
    await school.teacher.send((await school.board()).press("Save", table_size=2, **options))
    await school.lesson("deal", deals_seen=0)
    at = defaultdict(list)
    for pupil in pupils:
        at[(await view_of(pupil))["id"]].append(pupil)
    return school, list(at.values())


async def test_two_tables_that_have_ended_are_mixed_while_the_slowest_plays_on(lesson_of, rigging):
    school, (first, second, slowest) = await dealt_in_pairs(lesson_of, 3)
    playing = (await view_of(slowest[0]))["id"]

    await school.lesson("pause")
    ended = [await end_table_in_a_pause(rigging, table[0]) for table in (first, second)]
    await react(ONE_PASS_MS)
    assert (await view_of(first[0]))["id"] == ended[0]
    await school.lesson("resume")

    async def dealt_again():
        return (await view_of(first[0]))["id"] not in ended

    await eventually(dealt_again)
    for pupil in first:
        opponent = {seat["player"] for seat in (await view_of(pupil))["seats"]} - {pupil.id}
        assert opponent < {each.id for each in second}
    assert (await view_of(slowest[0]))["id"] == playing
    assert (await school.board()).text.count('id="table-') == 3


async def end_table_in_a_pause(rigging, pupil):
    rigging.change((await view_of(pupil))["id"], "paused_by_organiser = false")
    return await end_table(rigging, pupil, seconds_ago=11)


@pytest.mark.parametrize("stop", ["finish", "choice", "end time"])
async def test_nobody_is_dealt_again_after_the_teacher_has_said_stop(lesson_of, rigging, stop):
    school, ((pupil, _other),) = await dealt_in_pairs(lesson_of, 1, deals_again=int(stop != "choice"))
    if stop != "choice":
        await school.lesson(*["finish"] if stop == "finish" else ["end-time"], minutes=1)

    ended = await end_table(rigging, pupil, seconds_ago=30)
    await react(ONE_PASS_MS)

    assert (await view_of(pupil))["id"] == ended


async def test_children_whose_table_ended_long_before_a_pause_ends_are_dealt_again(lesson_of, rigging):
    school, (first, _slowest) = await dealt_in_pairs(lesson_of, 2)
    await school.lesson("pause")
    rigging.change((await view_of(first[0]))["id"], "paused_by_organiser = false")
    ended = await end_table(rigging, first[0], seconds_ago=90)

    await school.lesson("resume")

    await eventually(lambda: is_dealt_again(first[0], ended))


async def test_a_deal_after_the_end_time_goes_on_dealing_again(lesson_of, rigging):
    school, ((pupil, _other),) = await dealt_in_pairs(lesson_of, 1)
    rigging.sql(
        "UPDATE events_event SET ends_at = now() WHERE id IN (SELECT id FROM lessons_lesson WHERE group_id = %s)",
        school.id,
    )

    await school.lesson("deal", deals_seen=1)
    ended = await end_table(rigging, pupil, seconds_ago=30)

    await eventually(lambda: is_dealt_again(pupil, ended))


async def is_dealt_again(pupil, ended):
    return (await view_of(pupil))["id"] != ended
