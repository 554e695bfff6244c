import json
import re

import pytest

from tests.puzzles import soundness
from tests.support.client import new_name
from tests.support.school import School, code_of
from tests.support.solo import play_stop, solution


async def test_the_list_is_open_to_anyone_and_has_no_solutions(anyone):
    items = (await anyone.get("/puzzles"))["items"]

    assert len(items) >= 365
    assert set(items[0]) == {"id", "hands", "top", "color", "draw_pile", "turns", "grade", "ideas"}
    assert soundness.is_sound(items[200])


async def test_todays_puzzle_is_the_same_for_all_and_asks_for_a_name_only_once_solved(visitor, new_visitor):
    other = await new_visitor()
    await other.sign_up()
    [path] = {
        re.search(r'id="todays-puzzle"[^>]* href="([^"]+)"', (await each.open("/")).text)[1]
        for each in (visitor, other)
    }
    actions = json.dumps(solution(path.split("/")[2]))
    page = await visitor.open(path)
    assert await code_of(visitor, "/me") == "unauthenticated"

    refused = await visitor.send(page.press("Next puzzle", name="!", actions=actions))
    following = await visitor.send(refused.press("Next puzzle", name=new_name()))

    assert following.path == "/puzzles/p001/"
    assert "Solved!" in (await visitor.open("/")).text
    assert "Solved!" not in (await other.open("/")).text


@pytest.mark.parametrize(
    ("path", "actions", "code"),
    [
        ("p100", [], "illegal"),
        ("p100", solution("p100")[:1], "illegal"),
        ("p100", [{"type": "slap"}], "invalid"),
        ("p100", [{"type": "draw"}] * 21, "invalid"),
        ("p999", [], "not_found"),
    ],
)
async def test_only_a_whole_solution_is_kept(visitor, path, actions, code):
    await visitor.sign_up()

    assert await code_of(visitor, f"/puzzles/{path}/solution", {"actions": actions}) == code
    assert (await visitor.submit(f"/puzzles/{path}/", actions=json.dumps(actions))).status in (400, 404, 409)
    assert json.loads((await visitor.open("/me/data/")).text)["puzzles_solved"] == []


async def test_progress_is_exported_and_deleted_with_its_player(visitor, rigging):
    await play_stop(visitor, rigging, ["red", "blue"], name=new_name())
    player = (await visitor.api("/me"))["id"]
    for _twice in range(2):
        await visitor.api("/puzzles/p100/solution", {"actions": solution("p100")})
    exported = json.loads((await visitor.open("/me/data/")).text)
    assert [each["puzzle"] for each in exported["puzzles_solved"]] == ["p100"]

    await visitor.send((await visitor.open("/me/delete/")).press("Delete"))

    for table in ("journey_attempt", "puzzles_solvedpuzzle"):
        assert rigging.sql(f"SELECT * FROM {table} WHERE player_id = %s", player) == []


async def test_a_teacher_sees_who_solved_what_and_shows_one_on_a_screen(new_visitor):
    school, television = await School.founded(new_visitor, 1), await new_visitor()
    child, path = await school.child(), f"{school.path}puzzles/"
    await child.api("/puzzles/p123/solution", {"actions": solution("p123")})
    code = re.search(r'id="code"[^>]*>(\w+)', (await television.open("/tv/")).text)[1]
    page = await school.teacher.open(path)
    assert "<small>123</small>" in page.text

    assert "No screen has that code" in (await school.teacher.submit(path, number=7, code="AAAAAA")).text
    assert (await school.teacher.submit(path, number=7, code=code)).path == f"{path}p007/"
    assert '"id": "p007"' in (await television.open("/tv/")).text
    assert await code_of(child, "/puzzles/p001/show", {"group": school.id, "actions": []}) == "not_found"
    await school.teacher.submit(f"{path}stop/")
    assert "p007" not in (await television.open("/tv/")).text
    other_screen = await school.teacher.api("/screens", {})
    await school.teacher.submit(path, number=7)
    await school.teacher.api("/screens/pair", {"code": other_screen["code"], "group": school.id})
    assert "p007" not in (await television.open("/tv/")).text
    await school.teacher.submit(path, number=7)
    await school.begin_lesson()
    assert "p007" not in (await television.open("/tv/")).text
