import io
import re

import openpyxl

from games.puzzles import collection
from tests.support.school import end_table, go_to_the_table, says

PUZZLES = [each.id for each in collection.all_puzzles() if "steal" in each.ideas][:3]


async def sheet_of(visitor, address):
    async with visitor.http.get(address) as answer:
        book = openpyxl.load_workbook(io.BytesIO(await answer.read()))
    return {row[0]: row[1:] for row in book["The term"].values}


async def test_the_term_gives_who_came_and_played_their_stars_and_their_ideas(lesson_of, rigging):
    school, (keen,) = await lesson_of(1, 2)
    await school.lesson("deal", deals_seen=0)
    await go_to_the_table(keen)
    match = await end_table(rigging, keen)
    await school.lesson("finish")
    watcher = await school.pupil()
    names = [(await each.api("/me"))["name"] for each in (keen, watcher)]
    [absent] = set(school.passwords) - set(names)
    for puzzle in PUZZLES:
        rigging.sql(
            "INSERT INTO puzzles_solvedpuzzle (player_id, puzzle, solved_at) VALUES (%s, %s, now())",
            keen.id,
            puzzle,
        )
    view = await keen.api(f"/matches/{match}")
    stars = 3 + (2 if view["winner"] == view["you"] else 1)
    await keen.submit("/accounts/logout/")
    results = (await school.lesson("end")).path
    await school.begin_lesson()  # Nobody comes to this one.

    report = await says(
        school.teacher, f"{school.path}children/{keen.id}/report/", f"<dt>Stars</dt><dd>{stars}</dd>"
    )

    assert ("Take their hand" in report.text, absent in report.text) == (True, False)
    for address in (f"{school.path}term/?download", f"{results}?download"):
        rows = await sheet_of(school.teacher, address)
        assert [rows[name][:4] for name in (*names, absent)] == [
            (1, 1, stars, 3),
            (0, 1, 0, 0),
            (None, 0, 0, 0),
        ]
        assert "Take their hand" in rows[names[0]][4]
    page = await school.teacher.open(f"{school.path}term/")
    assert (sorted(re.findall(r'class="came">(\d+)', page.text)), page.text.count('"Did not come"')) == (
        ["0", "1"],
        1,
    )
    assert 'class="came"' not in (await school.teacher.open(f"{school.path}term/?since=2999-01-01")).text
