"""Rounds, finals and certificates go by who really played."""

import asyncio
import re

import pytest

from tests.support.client import eventually
from tests.support.school import another_child, assigned_page, go_to_the_table, says, view_of


async def play_a_round(school, pupils, deal):
    await school.press("deal", deals_seen=deal)
    for pupil in pupils:
        await go_to_the_table(pupil)
    return await school.press("finish")


def give_points(rigging, pupils):
    """The first of them leads, and no two tie."""
    for place, pupil in enumerate(pupils):
        rigging.sql("UPDATE matches_seat SET points = %s WHERE player_id = %s", 11 - place, pupil.id)


def passed_over(board):
    part = re.search(r'id="passed-over".*?</details>', board.text, re.DOTALL)[0]
    return [
        " ".join(re.sub("<[^>]+>", " ", row).split())
        for row in re.findall("<li[^>]*>(.*?)</li>", part, re.DOTALL)
    ]


async def test_a_final_seats_those_who_are_there_and_says_whom_it_passes_over(championship_of, rigging):
    school = await championship_of(7, rounds=1, final="on")
    pupils = [await school.tap_a_name() for _ in range(7)]
    names = [(await pupil.api("/me"))["name"] for pupil in pupils]
    await play_a_round(school, pupils, 0)
    give_points(rigging, pupils)
    await pupils[0].submit("/accounts/logout/")
    await school.teacher.submit(f"{school.path}apart/", first=pupils[1].id, second=pupils[2].id)

    before = await says(school.teacher, f"{school.tournament}board/", "Next: the final")
    # A final is announced as soon as the round ends, so wait for the one that follows these changes.
    promoted = await says(pupils[5], school.tournament, "You are in the final!", names[1], *names[3:5])
    after = await school.press("deal", deals_seen=1)

    assert [seat["player"] for seat in (await view_of(pupils[1]))["seats"]] == [
        pupils[each].id for each in (1, 3, 4, 5)
    ]
    expected = [f"{names[0]} Is not here", f"{names[2]} May not sit with one of the finalists"]
    assert passed_over(before) == passed_over(after) == expected
    assert names[0] not in promoted.words


async def test_a_round_that_never_began_is_dealt_again(championship_of):
    school = await championship_of(3, rounds=1)
    pupils = [await school.tap_a_name() for _ in range(3)]

    board = await play_a_round(school, pupils[:1], 0)

    assert "Certificates" not in board.text
    assert {(await pupil.open("/lesson/")).path for pupil in pupils} == {school.tournament}
    await play_a_round(school, pupils, 1)
    await says(school.teacher, f"{school.tournament}board/", "Certificates")


async def test_after_end_lesson_nobody_is_there_to_use_a_round_up(championship_of):
    school = await championship_of(3)
    await play_a_round(school, [await school.tap_a_name() for _ in range(3)], 0)
    await school.lesson("end")

    assert "Nobody is here to be dealt in." in (await school.press("deal", deals_seen=1)).text


async def test_a_round_that_one_heat_has_not_played_does_not_count(championship_of, rigging):
    school = await championship_of(6)
    tablets = [await school.tap_a_name() for _ in range(3)]
    for tablet in tablets:
        await another_child(tablet)

    board = await play_a_round(school, tablets, 0)
    assert "counts only if all its heats have played" in board.text
    await school.press("end")

    standings = (await school.teacher.api(school.tournament.rstrip("/")))["standings"]
    assert [each["points"] for each in standings] == [0] * 6


async def test_only_those_who_played_have_points_and_a_certificate(championship_of, rigging):
    school = await championship_of(3, rounds=1)
    *came, absent = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    match = (await asyncio.gather(*map(view_of, came)))[0]["id"]
    rigging.change(match, "begins_at = now()")

    async def has_begun():
        return (await view_of(came[0]))["begins_in_ms"] is None

    await eventually(has_begun)
    await school.press("finish")
    await says(school.teacher, f"{school.tournament}board/", "Certificates")

    assert rigging.sql("SELECT points FROM matches_seat WHERE player_id = %s", absent.id) == [(None,)]
    certificates = await school.teacher.open(f"{school.tournament}certificates/")
    assert certificates.text.count('class="certificate"') == 2
    assert (await absent.api("/me"))["name"] not in certificates.words


@pytest.mark.slow
async def test_a_recount_leaves_a_finished_tournament_as_it_was(championship_of, rigging, server):
    school = await championship_of(3, rounds=1)
    pupils = [await school.tap_a_name() for _ in range(3)]
    await play_a_round(school, pupils, 0)
    await says(school.teacher, f"{school.tournament}board/", "Certificates")
    give_points(rigging, pupils)

    assert server.command("rebuild").returncode == 0

    standings = (await school.teacher.api(school.tournament.rstrip("/")))["standings"]
    assert [each["points"] for each in standings] == [11, 10, 9]


async def two_tables_of_which_one_begins(championship_of):
    school = await championship_of(8)
    pupils = [await school.tap_a_name() for _ in range(8)]
    await school.press("deal", deals_seen=0)
    places = [(await assigned_page(pupil)) for pupil in pupils]
    for pupil, place in zip(pupils, places, strict=True):
        if place == places[0]:
            await go_to_the_table(pupil)
    return school


async def test_a_table_that_nobody_opened_does_not_cost_the_others_their_round(championship_of):
    school = await two_tables_of_which_one_begins(championship_of)

    await school.press("end")

    standings = (await school.teacher.api(school.tournament.rstrip("/")))["standings"]
    assert sum(each["points"] for each in standings) == 24


async def test_a_program_can_deal_the_table_that_never_began(championship_of):
    school = await two_tables_of_which_one_begins(championship_of)
    await school.press("finish")

    told = [await school.teacher.api(f"{school.tournament}rounds", {"round": 1}) for _ in range(2)]

    assert [len(each["rounds"][0]["tables"]) for each in told] == [2, 2]
